import { QrCode } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useCaller } from "../api/caller";
import { useClass } from "../class/context";
import { useMessages } from "../i18n";
import "./shared.css";

const ShareDialog = lazy(() => import("./ShareDialog"));

export function ShareButton() {
  const m = useMessages().shared.share;
  const { roomId, room, hosting, session } = useClass();
  const { teaches } = useCaller();
  const [open, setOpen] = useState(false);
  if (!hosting || !teaches || room.ended) return null;
  const show = () => {
    // Nobody should miss the lecture while they join.
    session.leader?.pause();
    setOpen(true);
  };
  return (
    <>
      <button type="button" className="btn small share-button" aria-label={m.button} onClick={show}>
        <QrCode /> <span>{m.button}</span>
      </button>
      <Suspense>
        {open && <ShareDialog roomId={roomId} room={room} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
