import { createContext, useContext } from "react";

/** What blocks know of the surface that shows them. */
export interface Surface {
  language: string;
  /** The value of data-slide-theme. Charts read its colours again when it changes. */
  theme: string;
  /** Whether visuals fill a box of a given height, rather than choose their own. */
  fixedHeight: boolean;
  thumbnail: boolean;
}

export const SurfaceContext = createContext<Surface>({
  language: "",
  theme: "",
  fixedHeight: false,
  thumbnail: false,
});

/** Gives the value for data-target of a block or, with an index from 0, of one of its parts. */
export function useTarget(id: string): (index?: number) => string | undefined {
  const { thumbnail } = useContext(SurfaceContext);
  return (index) => {
    if (thumbnail) return undefined;
    return index === undefined ? id : `${id}.${index + 1}`;
  };
}
