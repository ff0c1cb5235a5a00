import { useState } from "react";
import { rooms } from "../api/clients";
import { type Attempt, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import type { Results } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { Marking } from "../quiz/Marking";
import { pupilsOf } from "../room/fold";
import { Prose } from "../slide/Prose";
import { ProblemNotice } from "../ui/states";
import { Bars } from "./Bars";
import { useDesk } from "./desk";
import { pollOnAir } from "./onAir";
import { Part } from "./Part";
import { attemptsAt, pollResults, pollsOf, questionsOf, quizResults } from "./tallies";
import { useClassAttempts } from "./useClassAttempts";
import "../quiz/quiz.css";

/** The poll that is open, or else the one that was last voted in. */
export function LivePoll() {
  const m = useMessages().shared;
  const { room, lesson } = useDesk();
  const lastVoted = room.votes.at(-1)?.pollId;
  const poll =
    room.poll ?? pollOnAir(room, lesson) ?? pollsOf(room, lesson).find(({ id }) => id === lastVoted);
  if (!poll) return null;
  const count = (keys: boolean) => pollResults(room, poll, keys);
  return (
    <Part title={m.poll.title}>
      <p dir="auto">
        <Prose text={poll.prompt} />
      </p>
      <Counts count={count} answered={count(false).tallies[0]?.total ?? 0} keyed={!!poll.key} />
    </Part>
  );
}

/** The latest quiz that the class has come to, or an earlier one. */
export function LiveQuiz() {
  const m = useMessages().shared.results;
  const { roomId, room, lesson, discreet } = useDesk();
  const quizzes = lesson.scenes.filter(
    (scene) => (room.ended || scene.number <= room.position.sceneNumber) && questionsOf(scene).length,
  );
  const [chosen, setChosen] = useState({ id: "", among: 0 });
  const scene =
    (chosen.among === quizzes.length && quizzes.find(({ id }) => id === chosen.id)) || quizzes.at(-1);
  const wanted = !!scene && pupilsOf(room).length > 0;
  const { attempts = [], problem, reload } = useClassAttempts(roomId, wanted);
  if (!wanted) return null;
  const handedIn = attemptsAt(room, scene, attempts);
  return (
    <Part title={m.quiz}>
      {quizzes.length > 1 && (
        <select
          className="text-input"
          aria-label={m.quiz}
          value={scene.id}
          onChange={(event) => setChosen({ id: event.target.value, among: quizzes.length })}
        >
          {quizzes.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      )}
      <ProblemNotice problem={problem} />
      <Counts
        count={(keys) => quizResults(scene, handedIn, keys, m.verdicts)}
        answered={handedIn.length}
        keyed
      />
      {!discreet && <WrittenAnswers attempts={handedIn} onMarked={reload} />}
    </Part>
  );
}

function Counts(props: { count: (keysShown: boolean) => Results; answered: number; keyed: boolean }) {
  const m = useMessages().shared.results;
  const { room, discreet, act } = useDesk();
  const full = props.count(true);
  const shown = room.results?.sourceId === full.sourceId ? room.results : undefined;
  const show = (results?: Results) => act((ids) => rooms.showResults({ ...ids, results: results ?? {} }));
  return (
    <>
      <p className="hint" role="status">
        {m.answered(props.answered, pupilsOf(room).length)}
      </p>
      {!room.ended && (
        <div className="btn-row">
          <button
            type="button"
            className="btn small"
            onClick={() => show(shown ? undefined : props.count(false))}
          >
            {shown ? m.hide : m.show}
          </button>
          {props.keyed && !shown?.keysShown && (
            <button type="button" className="btn small" onClick={() => show(full)}>
              {m.keys}
            </button>
          )}
        </div>
      )}
      {!discreet && (
        <div className="desk-tallies">
          {[...full.tallies.entries()].map(([at, tally]) => (
            <Bars key={at} tally={tally} />
          ))}
        </div>
      )}
    </>
  );
}

function WrittenAnswers({ attempts, onMarked }: { attempts: Attempt[]; onMarked: () => void }) {
  const m = useMessages().shared.results;
  const { room } = useDesk();
  const written = attempts.flatMap((attempt) =>
    attempt.marks.filter(({ answer }) => answer?.text).map((mark) => ({ attempt, mark })),
  );
  const waiting = written.filter(({ mark }) => mark.state === Mark_State.AWAITING_TEACHER).length;
  if (written.length === 0) return null;
  return (
    <details className="question-list">
      <summary>{m.written(waiting)}</summary>
      {written.map(({ attempt, mark }) => (
        <article key={`${attempt.id} ${mark.question?.id}`} className="question-card">
          <p className="hint" dir="auto">
            <Prose text={mark.question?.prompt ?? ""} />
          </p>
          <p dir="auto">
            <strong>{room.members.find(({ personId }) => personId === attempt.personId)?.name}: </strong>
            {mark.answer?.text}
          </p>
          <Marking attemptId={attempt.id} mark={mark} onMarked={onMarked} />
        </article>
      ))}
    </details>
  );
}
