import { Eye, EyeOff, SquareArrowOutUpRight } from "lucide-react";
import { useState } from "react";
import { useClass } from "../class/context";
import { useMessages } from "../i18n";
import { HostControls } from "./HostControls";

/** The host's controls beside the stage. That may be on the projector, so they start without names. */
export function HostPanel() {
  const m = useMessages().shared.host;
  const { roomId, room, lesson, hosting, session } = useClass();
  const [discreet, setDiscreet] = useState(true);
  if (!hosting) return null;
  return (
    <HostControls
      {...{ roomId, room, lesson, discreet }}
      resume={() => session.player.play()}
      hold={(held, id) => session.holdFloor(held, id)}
    >
      <div className="desk-line">
        <button type="button" className="btn small" onClick={() => setDiscreet(!discreet)}>
          {discreet ? <Eye /> : <EyeOff />} {discreet ? m.show : m.hide}
        </button>
        <a
          className="icon-btn small"
          href={`/class/${roomId}/desk`}
          target="_blank"
          rel="noopener"
          aria-label={m.desk}
          title={m.desk}
        >
          <SquareArrowOutUpRight />
        </a>
      </div>
      {discreet && <p className="hint">{m.hidden}</p>}
    </HostControls>
  );
}
