import { timestampDate } from "@bufbuild/protobuf/wkt";
import { Users } from "lucide-react";
import { useCallback, useState } from "react";
import { sharing } from "../api/clients";
import { useAction, useLoad } from "../api/hooks";
import { locale, useMessages } from "../i18n";
import { pupilsOf, type RoomState } from "../room/fold";
import { Dialog } from "../ui/Dialog";
import { Loading, ProblemNotice } from "../ui/states";
import { spaced } from "./join";
import { Qr } from "./Qr";
import "./share.css";

export default function ShareDialog(props: { roomId: string; room: RoomState; onClose: () => void }) {
  const { roomId, room, onClose } = props;
  const m = useMessages().shared.share;
  const loading = useLoad(useCallback((signal) => sharing.shareRoom({ roomId }, { signal }), [roomId]));
  const stopping = useAction();
  const [chosen, setChosen] = useState(0);
  const share = loading.value;
  const urls = share ? [share.url, ...share.otherUrls] : [];
  const url = urls[chosen];
  const stop = async () => (await stopping.run(() => sharing.stopSharing({ roomId }))) && onClose();
  const until =
    share?.expireTime &&
    timestampDate(share.expireTime).toLocaleTimeString(locale.get(), { timeStyle: "short" });

  return (
    <Dialog title={m.title} onClose={onClose}>
      <div className="share">
        <ProblemNotice problem={loading.problem} onRetry={loading.reload} />
        <ProblemNotice problem={share?.problem} tone="warn" />
        {!share && !loading.problem && <Loading />}
        {share && url && (
          <div className="share-ways">
            {!share.problem && <Qr text={url} label={m.qr} />}
            <div className="share-steps">
              <p>{share.problem ? m.here : m.scan}</p>
              {/* Without its scheme, a browser would try a secure address as a plain one. */}
              <p className="share-address">{url.replace(/^http:\/\/|\/\d+$/g, "")}</p>
              <p>{m.type}</p>
              <p className="share-code">{spaced(share.code)}</p>
              <p className="share-joined" role="status">
                <Users /> {m.joined(pupilsOf(room).length)}
              </p>
            </div>
          </div>
        )}
        <ProblemNotice problem={stopping.problem} />
        <footer className="btn-row end">
          <span className="hint">{until && m.until(until)}</span>
          {urls.length > 1 && (
            <select
              className="btn"
              aria-label={m.address}
              value={chosen}
              onChange={(event) => setChosen(Number(event.target.value))}
            >
              {urls.map((each, index) => (
                <option key={each} value={index}>
                  {new URL(each).host}
                </option>
              ))}
            </select>
          )}
          <button type="button" className="btn primary" onClick={onClose}>
            {m.done}
          </button>
          <button type="button" className="btn" disabled={!share || stopping.busy} onClick={stop}>
            {m.stop}
          </button>
        </footer>
      </div>
    </Dialog>
  );
}
