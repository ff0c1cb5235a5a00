import { create } from "@bufbuild/protobuf";
import { AudioLines, Mic, MicOff, X } from "lucide-react";
import { type CSSProperties, useEffect, useRef, useState } from "react";
import { voices } from "../api/clients";
import { ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { VoiceStatus_State as State } from "../gen/classmesh/v1/voice_service_pb";
import { explain, useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { Notice, ProblemNotice, Spinner } from "../ui/states";
import { useStore } from "../ui/store";
import { Download } from "../voice/Download";
import { openCapture } from "./capture";
import { type Handlers, Listener } from "./listener";
import { TALK_KEY, useTalkButton } from "./useTalkButton";
import "./listen.css";

const INSECURE = create(ProblemSchema, { reason: "MICROPHONE_INSECURE" });
const OFF = create(ProblemSchema, { reason: "RECOGNITION_OFF" });
const MILD = ["NOTHING_HEARD", "MICROPHONE_ECHO", "RECOGNITION_DOWNLOADING"];
const DEADLINE = { timeoutMs: 45_000 };

type Props = Handlers & { language: string };

function useListener(props: Props): Listener {
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });
  const [listener] = useState(
    () =>
      new Listener({
        open: openCapture,
        status: (prepare) => voices.getRecognitionStatus({ language: latest.current.language, prepare }),
        transcribe: async (audio) =>
          (await voices.transcribe({ audio, language: latest.current.language }, DEADLINE)).text,
        saying: () => latest.current.saying?.() ?? "",
        onSpeechStart: () => latest.current.onSpeechStart(),
        onFalseAlarm: () => latest.current.onFalseAlarm(),
        onText: (text) => latest.current.onText(text),
      }),
  );
  useEffect(() => listener.start(), [listener]);
  return listener;
}

/** Asks by voice: a push-to-talk button, and a switch for hands-free. */
export function Microphone(props: Props) {
  const m = useMessages();
  const listener = useListener(props);
  const { phase, held, handsFree, status, problem, canRetry } = useStore(listener.view);
  const [explaining, setExplaining] = useState(false);
  const off = !isSecureContext ? INSECURE : status?.state === State.OFF ? OFF : status?.problem;
  const { handlers, tapped } = useTalkButton(listener, () => {
    setExplaining(off !== undefined);
    // The cause may have passed since the page was opened.
    if (off) listener.check(false);
    else listener.press();
  });
  const downloading = status?.state === State.DOWNLOADING;

  return (
    <div className="mic" data-phase={phase}>
      <div className="mic-bubble">
        {phase !== "idle" ? (
          <Notice
            icon={phase === "listening" ? <Level listener={listener} /> : <Spinner />}
            action={
              <IconButton className="small" label={m.listen.cancel} onClick={() => listener.cancel()}>
                <X />
              </IconButton>
            }
          >
            <strong>{m.listen.phases[phase]}</strong>{" "}
            {held && phase === "listening" && (tapped ? m.listen.tapToSend : m.listen.releaseToSend)}
          </Notice>
        ) : downloading && (handsFree || problem) ? (
          <Notice>
            <Download status={status} label={m.listen.downloading} />
          </Notice>
        ) : problem ? (
          <ProblemNotice
            problem={problem}
            tone={MILD.includes(problem.reason) ? "info" : "bad"}
            onRetry={canRetry ? () => listener.retry() : undefined}
            onDismiss={() => listener.dismiss()}
          />
        ) : (
          explaining && <ProblemNotice problem={off} tone="info" onDismiss={() => setExplaining(false)} />
        )}
      </div>
      {!off && (
        <IconButton
          className="small mic-free"
          label={m.listen.handsFree}
          aria-pressed={handsFree}
          onClick={() => listener.setHandsFree(!handsFree)}
        >
          {handsFree ? <Level listener={listener} /> : <AudioLines />}
        </IconButton>
      )}
      <IconButton
        className="small mic-talk"
        label={m.listen.talk}
        title={off ? explain(m, off) : m.listen.howTo(TALK_KEY.toUpperCase())}
        aria-keyshortcuts={TALK_KEY}
        aria-pressed={held}
        data-off={off !== undefined}
        {...handlers}
      >
        {off ? <MicOff /> : <Mic />}
      </IconButton>
    </div>
  );
}

function Level({ listener }: { listener: Listener }) {
  // From -54 dB, a quiet room, to -14 dB, a raised voice.
  const share = Math.max(0, Math.min(1, (20 * Math.log10(useStore(listener.level)) + 54) / 40));
  return (
    <span className="mic-level" style={{ "--level": share.toFixed(2) } as CSSProperties} aria-hidden>
      <i />
      <i />
      <i />
      <i />
      <i />
    </span>
  );
}
