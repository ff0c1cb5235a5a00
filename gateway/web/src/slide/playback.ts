import { createContext, useEffect, useEffectEvent, useMemo } from "react";
import type { Block } from "../gen/classmesh/v1/block_pb";

export interface Playback {
  /** The video block to play. Unset, it pauses, and later goes on from there. */
  playingVideo?: string;
  /** The video that was cued has ended, or cannot be played. */
  onVideoEnd?: (failed: boolean) => void;
  muted?: boolean;
}

export const PlaybackContext = createContext<Playback>({});

/** The value for PlaybackContext. A cue that names no video fails at once, so that no class waits for it. */
export function usePlayback(blocks: Block[], { playingVideo, onVideoEnd, muted }: Playback): Playback {
  const missing = !blocks.some(({ id, kind }) => id === playingVideo && kind.case === "video");
  const fail = useEffectEvent(() => onVideoEnd?.(true));
  useEffect(() => {
    if (playingVideo && missing) fail();
  }, [playingVideo, missing]);
  return useMemo(() => ({ playingVideo, onVideoEnd, muted }), [playingVideo, onVideoEnd, muted]);
}
