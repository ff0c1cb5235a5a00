import { Film } from "lucide-react";
import { useContext, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Video } from "../../gen/classmesh/v1/block_pb";
import { SurfaceContext } from "../context";
import { PlaybackContext } from "../playback";
import { word } from "../words";
import "../styles/figure.css";

// A class waits this long for a film that has stopped arriving.
const STALL_MS = 30_000;

export function VideoView({ id, video }: { id: string; video: Video }) {
  const { thumbnail, language } = useContext(SurfaceContext);
  const { playingVideo, onVideoEnd, muted } = useContext(PlaybackContext);
  const ref = useRef<HTMLVideoElement>(null);
  const [broken, setBroken] = useState<string>();
  const [waiting, setWaiting] = useState(false);
  const failed = broken === video.mediaId;
  const cued = playingVideo === id;
  const end = useEffectEvent((failure: boolean) => onVideoEnd?.(failure));

  useEffect(() => {
    const film = ref.current;
    if (!cued) return;
    if (failed || !film) return end(true);
    const stop = new AbortController();
    film.addEventListener("ended", () => end(false), { signal: stop.signal });
    film.play().catch((error: Error) => {
      if (error.name !== "NotAllowedError" || stop.signal.aborted) return;
      // A browser that refuses sound still plays the picture, and its controls can turn the sound on.
      film.muted = true;
      film.play().catch(() => stop.signal.aborted || end(true));
    });
    return () => {
      stop.abort();
      film.pause();
    };
  }, [cued, failed]);

  useEffect(() => {
    if (!cued || !waiting) return;
    const timer = setTimeout(() => setBroken(video.mediaId), STALL_MS);
    return () => clearTimeout(timer);
  }, [cued, waiting, video.mediaId]);

  return (
    <div className="cm-video">
      {thumbnail || failed ? (
        <p role="note">
          <Film aria-hidden />
          {failed && (word("video", language) ?? word("video", "en"))}
        </p>
      ) : (
        <video
          ref={ref}
          className="cm-fill"
          src={`/media/${encodeURIComponent(video.mediaId)}`}
          aria-label={video.description}
          muted={muted}
          controls
          playsInline
          preload="metadata"
          onError={() => setBroken(video.mediaId)}
          onWaiting={() => setWaiting(true)}
          onPlaying={() => setWaiting(false)}
        />
      )}
    </div>
  );
}
