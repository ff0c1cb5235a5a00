import { Theme } from "../gen/classmesh/v1/lesson_pb";
import "./styles/fonts.css";
import "./styles/themes.css";

const NAMES = {
  [Theme.UNSPECIFIED]: "studio",
  [Theme.STUDIO]: "studio",
  [Theme.PAPER]: "paper",
  [Theme.MIDNIGHT]: "midnight",
  [Theme.MEADOW]: "meadow",
  [Theme.CHALK]: "chalk",
  [Theme.PLAY]: "play",
} as const;
export type ThemeName = (typeof NAMES)[keyof typeof NAMES];

/** Any element with this as its data-slide-theme gets the theme's CSS variables. */
export function themeName(theme: Theme): ThemeName {
  return NAMES[theme as keyof typeof NAMES] ?? "studio";
}
