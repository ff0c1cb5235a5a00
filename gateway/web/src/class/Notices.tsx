import { Volume2, VolumeX, WifiOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { VoiceStatus_State } from "../gen/classmesh/v1/voice_service_pb";
import { explain, useMessages } from "../i18n";
import { Notice } from "../ui/states";
import { useStore } from "../ui/store";
import { Download } from "../voice/Download";
import { useClass } from "./context";

export function Notices({ children }: { children: ReactNode }) {
  const m = useMessages();
  const { offline } = useClass();
  return (
    <div className="class-notices">
      {offline && (
        <Notice tone="warn" icon={<WifiOff />}>
          {m.class.reconnecting}
        </Notice>
      )}
      {children}
      <VoiceNotice />
    </div>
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
