import { ChartBar, Megaphone } from "lucide-react";
import { type ReactNode, useState } from "react";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import type { RoomState } from "../room/fold";
import { Notice, ProblemNotice } from "../ui/states";
import { Confirm } from "./Confirm";
import { DeskContext } from "./desk";
import { LivePoll, LiveQuiz } from "./LiveResults";
import { PollDialog } from "./PollDialog";
import { Pupils } from "./Pupils";
import { Hands, Queue } from "./Waiting";
import "./shared.css";

interface Props {
  roomId: string;
  room: RoomState;
  lesson: Lesson;
  discreet: boolean;
  resume?: () => void;
  hold: (held: boolean, requestId: string) => Promise<unknown>;
  children: ReactNode;
}

export function HostControls({ hold, children, ...desk }: Props) {
  const m = useMessages().shared;
  const { roomId, room } = desk;
  const { run, problem, clear } = useAction();
  const [dialog, setDialog] = useState<"poll" | "end">();
  const close = () => setDialog(undefined);
  const act = (work: (ids: { requestId: string; roomId: string }) => Promise<unknown>) =>
    run((requestId) => work({ requestId, roomId }));
  const waiting = room.questions.filter(({ status }) => ["queued", "open", "unanswered"].includes(status));

  return (
    <DeskContext value={{ ...desk, act }}>
      <section className="desk" aria-label={m.host.title}>
        <header>
          {children}
          <ProblemNotice problem={problem} onDismiss={clear} />
          {room.ended ? (
            <Notice>{m.host.ended}</Notice>
          ) : (
            <div className="btn-row">
              <button
                type="button"
                className={`btn small ${room.held ? "primary" : ""}`}
                onClick={() => run((requestId) => hold(!room.held, requestId))}
              >
                <Megaphone /> {room.held ? m.host.release : m.host.hold}
              </button>
              <button type="button" className="btn small" onClick={() => setDialog("poll")}>
                <ChartBar /> {m.poll.start}
              </button>
            </div>
          )}
        </header>
        {!room.ended && <Hands />}
        {!room.ended && <Queue />}
        <LivePoll />
        <LiveQuiz />
        <Pupils />
        {!room.ended && (
          <footer>
            <button type="button" className="btn small" onClick={() => setDialog("end")}>
              {m.host.end}
            </button>
          </footer>
        )}
      </section>
      {dialog === "poll" && <PollDialog onClose={close} />}
      {dialog === "end" && (
        <Confirm
          title={m.host.end}
          yes={m.host.end}
          work={(requestId) => rooms.endClass({ requestId, roomId, dismissQuestions: waiting.length > 0 })}
          onClose={close}
        >
          {m.host.endText} {waiting.length > 0 && <strong>{m.host.endWaiting(waiting.length)}</strong>}
        </Confirm>
      )}
    </DeskContext>
  );
}
