import { Square, Volume2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { voices } from "../api/clients";
import { useAction } from "../api/hooks";
import { problemOf } from "../api/problem";
import { sleep } from "../api/retry";
import type { Voice } from "../gen/classmesh/v1/agent_pb";
import type { VoiceStatus } from "../gen/classmesh/v1/voice_service_pb";
import { useMessages } from "../i18n";
import { Notice, ProblemNotice, Spinner } from "../ui/states";
import { Download } from "./Download";

interface Props {
  label: string;
  text: string;
  language: string;
  voice?: Voice;
  before?: () => Promise<void>;
}

/** Says a sentence in a voice, waiting for the voice's download if there is one. */
export function VoicePreview({ label, text, language, voice, before }: Props) {
  const m = useMessages();
  const action = useAction();
  const audio = useRef<HTMLAudioElement>(null);
  const current = useRef<AbortController>(undefined);
  const [download, setDownload] = useState<VoiceStatus>();
  const [playing, setPlaying] = useState(false);
  useEffect(() => () => current.current?.abort(), []);

  const preview = async () => {
    current.current = new AbortController();
    const { signal } = current.current;
    await before?.();
    try {
      while (!signal.aborted) {
        try {
          const clip = await voices.speak({ text, language, voice }, { signal });
          audio.current?.setAttribute("src", `/media/${encodeURIComponent(clip.mediaId)}`);
          return await audio.current?.play();
        } catch (error) {
          if (problemOf(error).reason !== "VOICE_DOWNLOADING") throw error;
          setDownload(await voices.getVoiceStatus({ language }, { signal }));
          await sleep(700, signal);
        }
      }
    } finally {
      setDownload(undefined);
    }
  };

  return (
    <div className="try-row">
      <button
        type="button"
        className="btn"
        disabled={action.busy}
        onClick={() => (playing ? audio.current?.pause() : action.run(preview))}
      >
        {action.busy ? <Spinner /> : playing ? <Square /> : <Volume2 />} {playing ? m.voice.stop : label}
      </button>
      {download && (
        <Notice>
          <Download status={download} />
        </Notice>
      )}
      <ProblemNotice problem={action.problem} />
      {/* biome-ignore lint/a11y/useMediaCaption: a sample of a voice has nothing to caption */}
      <audio ref={audio} onPlay={() => setPlaying(true)} onPause={() => setPlaying(false)} />
    </div>
  );
}
