// What the class has answered, counted. Pure.

import { create } from "@bufbuild/protobuf";
import type { Cue, Poll } from "../gen/classmesh/v1/cue_pb";
import { type Attempt, type Mark, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import type { Lesson, Scene } from "../gen/classmesh/v1/lesson_pb";
import { type Results, ResultsSchema } from "../gen/classmesh/v1/room_pb";
import { pupilsOf, type RoomState } from "../room/state";

export const questionsOf = ({ content }: Scene) => (content.case === "quiz" ? content.value.questions : []);

const pollsIn = (cues: readonly Cue[]) =>
  cues.flatMap(({ kind }) =>
    kind.case === "action" && kind.value.kind.case === "poll" ? [kind.value.kind.value] : [],
  );

/** Every poll that the class can have met: the lecture's, the agents', then the host's. */
export function pollsOf(room: RoomState, lesson: Lesson): Poll[] {
  const reached = lesson.scenes.filter(({ number }) => number <= room.position.sceneNumber);
  return [
    ...reached.flatMap((scene) => pollsIn(scene.narration)),
    ...room.turns.flatMap((turn) => pollsIn(turn.cues)),
    ...room.polls,
  ];
}

/** Leaves out what the host tried and what removed pupils sent. */
function fromPupils<T extends { personId: string }>(room: RoomState, all: readonly T[]): T[] {
  const present = new Set(pupilsOf(room).map(({ personId }) => personId));
  return all.filter(({ personId }) => present.has(personId));
}

export function pollResults(room: RoomState, poll: Poll, keysShown: boolean): Results {
  const { id, prompt, options, key } = poll;
  const votes = fromPupils(room, room.votes).filter(({ pollId }) => pollId === id);
  const counts = options.map((_, index) => votes.filter(({ choice }) => choice === index).length);
  const right = keysShown && key ? [key.choice] : [];
  const tallies = [{ prompt, options, counts, right, total: votes.length }];
  return create(ResultsSchema, { sourceId: id, keysShown, tallies });
}

export function attemptsAt(room: RoomState, scene: Scene, attempts: readonly Attempt[]): Attempt[] {
  return fromPupils(room, attempts).filter(({ sceneId }) => sceneId === scene.id);
}

/** An index into right, partly right, wrong and not marked. */
function verdictOf({ state, score = 0, question }: Mark): number {
  if (state !== Mark_State.MARKED) return 3;
  return score >= (question?.points ?? 0) ? 0 : score > 0 ? 1 : 2;
}

/** Written answers are counted by their marks, under the names in `verdicts`, and only along with the keys. */
export function quizResults(
  scene: Scene,
  attempts: Attempt[],
  keysShown: boolean,
  verdicts: string[],
): Results {
  const tallies = questionsOf(scene).map(({ id, prompt, options, key }) => {
    const marks = attempts
      .flatMap((attempt) => attempt.marks)
      .filter(({ question, answer }) => question?.id === id && (answer?.text || answer?.choices.length));
    const total = marks.length;
    if (options.length) {
      const counts = options.map(
        (_, at) => marks.filter(({ answer }) => answer?.choices.includes(at)).length,
      );
      return { prompt, options, counts, total, right: keysShown ? key?.choices : [] };
    }
    if (!keysShown) return { prompt, total };
    const rows = verdicts
      .map((name, at) => ({ name, count: marks.filter((mark) => verdictOf(mark) === at).length }))
      .filter(({ count }, at) => count > 0 || at === 0);
    const names = rows.map(({ name }, at) => (at === 0 && key?.text ? `${name}: ${key.text}` : name));
    return { prompt, total, options: names, counts: rows.map(({ count }) => count), right: [0] };
  });
  return create(ResultsSchema, { sourceId: scene.id, keysShown, tallies });
}
