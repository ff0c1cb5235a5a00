import { Hand, ListChecks, MessageSquareLock, Mic, MicOff } from "lucide-react";
import { useCallback, useState } from "react";
import { rooms } from "../api/clients";
import { useAction, useLoad } from "../api/hooks";
import { useClass } from "../class/context";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { Notice, ProblemNotice } from "../ui/states";
import { MyQuestion } from "./MyQuestion";
import { PrivateChat } from "./PrivateChat";
import "./shared.css";

export function MemberBar() {
  const m = useMessages().shared.member;
  const { roomId, room, hosting, me } = useClass();
  const [dialog, setDialog] = useState<"mine" | "chat">();
  // The question and state that the pupil last put away, so that a change is told again.
  const [seen, setSeen] = useState("");
  const raising = useAction();
  if (hosting) return null;

  const mine = room.questions.filter(({ asked }) => asked.personId === me?.personId);
  const last = mine.at(-1);
  const news = last && `${last.id} ${last.status}`;
  const close = () => setDialog(undefined);
  const toggle = () =>
    raising.run((requestId) => rooms.updateMember({ requestId, roomId, handRaised: !me?.handRaised }));
  const showMine = () => {
    setSeen(news ?? "");
    setDialog("mine");
  };

  return (
    <section className="member-bar" aria-label={m.bar}>
      <ProblemNotice problem={raising.problem} onDismiss={raising.clear} />
      {me && room.called?.personId === me.personId && <Notice tone="good">{m.called}</Notice>}
      <div className="btn-row">
        {me?.muted ? (
          <span className="badge warn" role="status">
            <MicOff /> {m.muted}
          </span>
        ) : (
          !room.ended && (
            <button type="button" className={`btn ${me?.handRaised ? "primary" : ""}`} onClick={toggle}>
              <Hand /> {me?.handRaised ? m.lower : m.raise}
            </button>
          )
        )}
        <button type="button" className="btn" onClick={() => setDialog("chat")}>
          <MessageSquareLock /> {m.chat}
        </button>
        {last && (
          <button type="button" className="btn" onClick={showMine}>
            <ListChecks /> {m.mine}
            <span className={`badge ${news === seen ? "" : "info"}`} aria-live="polite">
              {news === seen ? mine.length : m.status[last.status]}
            </span>
          </button>
        )}
        {!isSecureContext && !room.ended && <SecureLink />}
      </div>
      {dialog === "chat" && <PrivateChat onClose={close} />}
      {dialog === "mine" && (
        <Dialog title={m.mine} onClose={close}>
          <div className="question-list">
            {mine.toReversed().map((question) => (
              <MyQuestion key={question.id} question={question} />
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** This page on the server's HTTPS port, if it has one. The guest's cookie goes along. */
function SecureLink() {
  const m = useMessages().shared.member;
  const { value } = useLoad<{ httpsPort?: number }>(
    useCallback(async (signal) => (await fetch("/.well-known/classmesh", { signal })).json(), []),
  );
  if (!value?.httpsPort) return null;
  const href = `https://${location.hostname}:${value.httpsPort}${location.pathname}`;
  return (
    <a className="btn quiet" href={href} title={m.secureHint}>
      <Mic /> {m.secure}
    </a>
  );
}
