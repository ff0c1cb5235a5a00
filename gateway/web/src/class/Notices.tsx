import { Volume2, VolumeX, WifiOff } from "lucide-react";
import { useState } from "react";
import { useAction } from "../api/hooks";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { VoiceStatus_State } from "../gen/classmesh/v1/voice_service_pb";
import { explain, useMessages } from "../i18n";
import { Notice } from "../ui/states";
import { useStore } from "../ui/store";
import { Download } from "../voice/Download";
import { useClass } from "./context";

export function Notices() {
  const m = useMessages();
  const { room, offline } = useClass();
  const [seen, setSeen] = useState<Problem>();
  return (
    <div className="class-notices">
      {offline && (
        <Notice tone="warn" icon={<WifiOff />}>
          {m.class.reconnecting}
        </Notice>
      )}
      {room.problem && room.problem !== seen && <RoomProblem onDismiss={() => setSeen(room.problem)} />}
      <VoiceNotice />
    </div>
  );
}

export function RoomProblem({ onDismiss }: { onDismiss?: () => void }) {
  const m = useMessages();
  const { room, session } = useClass();
  const retrying = useAction();
  const unanswered = room.questions.some(({ status }) => status === "unanswered");
  const problem = retrying.problem ?? room.problem;
  const retry = () => retrying.run((requestId) => session.retryQuestions(requestId));
  return (
    <Notice tone={unanswered ? "bad" : "warn"} onRetry={unanswered ? retry : undefined} onDismiss={onDismiss}>
      {unanswered && `${m.class.unanswered} `}
      {problem && explain(m, problem)}
    </Notice>
  );
}

function VoiceNotice() {
  const m = useMessages();
  const { session } = useClass();
  const delivery = useStore(session.narrator.delivery);
  const outage = useStore(session.clips.outage);
  const [seen, setSeen] = useState("");
  const muted = useStore(session.muted);
  if ((muted && !session.leader) || delivery === "server" || delivery === seen) return null;
  return (
    <Notice icon={delivery === "browser" ? <Volume2 /> : <VolumeX />} onDismiss={() => setSeen(delivery)}>
      {m.voice[delivery]}{" "}
      <span className="muted">
        {outage?.status?.state === VoiceStatus_State.DOWNLOADING ? (
          <Download status={outage.status} />
        ) : (
          outage && explain(m, outage.problem)
        )}
      </span>
    </Notice>
  );
}
