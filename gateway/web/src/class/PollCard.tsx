import { ArrowRight, Check, X } from "lucide-react";
import { useEffect, useEffectEvent, useId } from "react";
import { useCaller } from "../api/caller";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import type { Poll } from "../gen/classmesh/v1/cue_pb";
import { useMessages } from "../i18n";
import { readingMs } from "../player/reading";
import { pupilsOf } from "../room/state";
import { Prose } from "../slide/Prose";
import { Notice, ProblemNotice } from "../ui/states";
import { useClass } from "./context";

const GLANCE_MS = 1200;

/** A poll or a pop question. The host of a shared class does not vote, so the projector never gives away the key. */
export function PollCard({ poll }: { poll: Poll }) {
  const m = useMessages();
  const { roomId, room, lesson, view, session, hosting } = useClass();
  const { personId } = useCaller();
  const titleId = useId();
  const acting = useAction();
  const pupils = pupilsOf(room).length;
  const projecting = hosting && pupils > 0;
  const votes = room.votes.filter(({ pollId }) => pollId === poll.id);
  const vote = votes.find((each) => each.personId === personId);
  const key = vote?.key ?? (room.ended ? poll.key : undefined);
  const right = vote?.choice === key?.choice;

  const goOn = () => {
    if (poll !== room.poll) session.leader?.proceed();
    if (poll === room.poll || room.results)
      acting.run((requestId) => rooms.showResults({ requestId, roomId, results: {} }));
  };
  // Someone who is on their own goes on once they have had time to read.
  const unattended = !!session.leader && !view.paused && (room.ended || (!!vote && !projecting));
  const reading = [room.ended ? [poll.prompt, ...poll.options] : [], key?.explanation ?? []].flat().join(" ");
  const timeUp = useEffectEvent(goOn);
  useEffect(() => {
    if (!unattended) return;
    const timer = setTimeout(timeUp, GLANCE_MS + (key ? 2 * GLANCE_MS : 0) + readingMs(reading));
    return () => clearTimeout(timer);
  }, [unattended, reading, key]);
  const choose = (choice: number) =>
    acting.run((requestId) => rooms.vote({ requestId, roomId, pollId: poll.id, choice }), `${choice}`);

  return (
    <div className="stage-veil">
      <section className="poll" aria-labelledby={titleId}>
        <span className="badge info">{poll.key || key ? m.live.popQuestion : m.live.poll}</span>
        <h2 id={titleId} lang={lesson.language} aria-live="polite">
          <Prose text={poll.prompt} />
        </h2>
        <div className="options">
          {poll.options.map((option, index) => {
            const letter = String.fromCharCode(65 + index);
            const chosen = vote?.choice === index;
            const verdict = key && (key.choice === index ? "right" : chosen ? "wrong" : undefined);
            return (
              <button
                key={letter}
                type="button"
                className="choice"
                aria-pressed={chosen}
                data-verdict={verdict}
                disabled={projecting || room.ended || !!key || acting.busy}
                onClick={() => choose(index)}
              >
                <span className="option-letter" aria-hidden>
                  {letter}
                </span>
                <span className="option-text" lang={lesson.language}>
                  <Prose text={option} />
                </span>
                {room.ended && projecting && (
                  <span>{votes.filter(({ choice }) => choice === index).length}</span>
                )}
                {verdict === "right" && <Check role="img" aria-label={m.quiz.rightAnswer} />}
                {verdict === "wrong" && <X role="img" aria-label={m.quiz.wrong} />}
              </button>
            );
          })}
        </div>
        {key && (vote || key.explanation) && (
          <Notice tone={vote ? (right ? "good" : "warn") : "info"}>
            {vote && <strong>{right ? m.quiz.right : m.quiz.wrong} </strong>}
            <Prose text={key.explanation} />
          </Notice>
        )}
        <ProblemNotice problem={acting.problem} />
        <footer className="btn-row">
          <span className="muted" role="status">
            {projecting ? m.live.votes(votes.length, pupils) : vote && !key && m.live.voted}
          </span>
          {session.leader && (
            <button type="button" className={vote || projecting ? "btn primary" : "btn"} onClick={goOn}>
              {vote || projecting || room.ended ? m.quiz.continue : m.live.skip} <ArrowRight />
            </button>
          )}
        </footer>
      </section>
    </div>
  );
}
