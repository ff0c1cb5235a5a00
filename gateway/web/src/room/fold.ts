// A room's state, from its events. The server's fold passes the same vectors: tests/room/fold_vectors.json.

import { create } from "@bufbuild/protobuf";
import { CueSchema } from "../gen/classmesh/v1/cue_pb";
import {
  type Asked,
  type Heard,
  type Ink,
  type Moved,
  type QuestionChanged,
  QuestionChanged_Status,
  type RoomEvent,
  type TurnEnded,
  TurnEnded_Outcome,
  type TurnGranted,
} from "../gen/classmesh/v1/room_pb";
import { type Question, type RoomState, type Status, type Turn, textOf } from "./state";

export * from "./state";

const STATUSES: Record<QuestionChanged_Status, Status> = {
  [QuestionChanged_Status.UNSPECIFIED]: "open",
  [QuestionChanged_Status.OPEN]: "open",
  [QuestionChanged_Status.QUEUED]: "queued",
  [QuestionChanged_Status.DISMISSED]: "dismissed",
};

const STOPPING = ["asked", "discussionStarted", "discussionEnded", "floorHeld"];

export function fold(before: RoomState, event: RoomEvent): RoomState {
  const state = apply(before, event);
  const { requestId, senderId, kind } = event;
  if (!requestId || senderId !== (state.room?.hostId ?? "") || !STOPPING.includes(kind.case ?? ""))
    return state;
  return { ...state, requestIds: [...state.requestIds.slice(-15), requestId] };
}

function apply(state: RoomState, { kind, turnId, cueIndex }: RoomEvent): RoomState {
  const floor = floorOf(state);
  const writing = floor?.id === turnId && !floor.cut ? floor : undefined;
  switch (kind.case) {
    case "opened":
      return { ...state, room: kind.value };
    case "settingsChanged":
      return { ...state, settings: kind.value };
    case "memberChanged": {
      const { personId, handRaised } = kind.value;
      const hands = [...new Set([...state.hands, personId])].filter((id) => handRaised || id !== personId);
      return { ...state, hands, members: put(state.members, kind.value, ({ personId }) => personId) };
    }
    case "asked":
      return asked(state, kind.value);
    case "questionChanged":
      return questionChanged(state, kind.value);
    case "questionsRetried":
      return reopen(state);
    case "moved":
      return moved(state, kind.value);
    case "discussionStarted": {
      const { position = state.position, paced } = kind.value;
      return invite({ ...state, discussion: kind.value, position, paced, problem: undefined });
    }
    case "discussionEnded":
      return invite({ ...trim(state, kind.value.heard)[0], discussion: undefined });
    case "called":
      return { ...invite(state), called: kind.value };
    case "floorHeld":
      return { ...trim(state, kind.value.heard)[0], held: kind.value.held, returned: false };
    case "turnGranted":
      return granted(state, turnId, kind.value);
    case "textDelta":
      if (writing?.deltas !== kind.value.index) return state;
      return change(state, writing, { draft: writing.draft + kind.value.text, deltas: writing.deltas + 1 });
    case "speech":
    case "action":
      if (writing?.cues.length !== cueIndex) return state;
      return change(state, writing, { cues: [...writing.cues, create(CueSchema, { kind })] });
    case "turnEnded":
      return floor?.id === turnId ? ended(state, floor, kind.value) : state;
    case "turnPlayed":
      return played(state, turnId);
    case "floorReturned": {
      const { unansweredQuestionIds, waiting } = kind.value;
      return { ...mark(state, unansweredQuestionIds, "unanswered"), returned: true, waiting };
    }
    case "pollStarted":
      return { ...state, polls: [...state.polls, kind.value], results: undefined, poll: kind.value };
    case "voted":
      return { ...state, votes: put(state.votes, kind.value, (vote) => `${vote.pollId} ${vote.personId}`) };
    case "resultsShown":
      if (kind.value.tallies.length) return { ...state, results: kind.value };
      return { ...state, results: undefined, poll: undefined };
    case "inked":
      return { ...state, ink: inked(state.ink, kind.value) };
    case "noted":
      return { ...state, notes: [...state.notes, kind.value] };
    case "beat":
      return { ...state, beat: kind.value };
    case "problem":
      return { ...state, problem: kind.value };
    case "ended": {
      const next = mark(state, having(state, "queued", "open", "unanswered"), "dismissed");
      const over = { ended: true, discussion: undefined, poll: undefined, results: undefined };
      return { ...(floor ? change(next, floor, { cut: true }) : next), ...over };
    }
    default:
      return state;
  }
}

function floorOf(state: RoomState): Turn | undefined {
  return state.floor === undefined ? undefined : state.turns.findLast(({ id }) => id === state.floor);
}

function questionOf(state: RoomState, id: string): Question | undefined {
  return state.questions.findLast((question) => question.id === id);
}

function having(state: RoomState, ...statuses: Status[]): string[] {
  return state.questions.filter(({ status }) => statuses.includes(status)).map(({ id }) => id);
}

/** A person has acted, so the director has something to decide. */
function invite(state: RoomState): RoomState {
  return { ...state, returned: false, waiting: false, called: undefined };
}

function asked(before: RoomState, event: Asked): RoomState {
  let [state] = trim(before, event.heard);
  if (!event.waits) {
    state = { ...state, position: event.position ?? state.position, paced: event.paced, unplayed: [] };
    const floor = floorOf(state);
    if (floor?.questionIds.every((id) => questionOf(before, id)?.asked.personId === event.personId))
      state = change(state, floor, { cut: true });
  }
  const status = event.sameAs ? "merged" : event.queued ? "queued" : "open";
  if (status === "open") state = invite(reopen(state));
  else if (!state.waiting) state = { ...state, returned: false };
  const question: Question = { id: event.questionId, asked: event, status, afterTurns: state.turns.length };
  return { ...state, questions: [...state.questions, question] };
}

function questionChanged(before: RoomState, { questionId, status, text }: QuestionChanged): RoomState {
  // Another member's question comes without its words until the host lets it through.
  const worded = (each: Question) =>
    text && each.id === questionId ? { ...each, asked: { ...each.asked, text } } : each;
  let state: RoomState = { ...before, questions: before.questions.map(worded) };
  const was = questionOf(state, questionId)?.status;
  if (status === QuestionChanged_Status.DISMISSED && was && was !== "closed") {
    // Those who shared its answer must not lose their question with it.
    const sharing = having(state, "merged").filter(
      (id) => questionOf(before, id)?.asked.sameAs === questionId,
    );
    state = mark(state, sharing, was);
  }
  state = mark(state, [questionId], STATUSES[status]);
  return having(state, "open").length ? invite(state) : state;
}

function moved(before: RoomState, { position: to, heard }: Moved): RoomState {
  const position = to ?? before.position;
  const left =
    position.sceneNumber === before.position.sceneNumber ? {} : { poll: undefined, results: undefined };
  const [state, trimmed] = trim({ ...before, position, ...left }, heard);
  // By moving on, the host gives up the answers to their own questions, but to nobody else's.
  const own = trimmed.flatMap((turn) => turn.questionIds).filter((id) => !questionOf(state, id)?.asked.waits);
  return mark(state, own, "closed");
}

function granted(state: RoomState, id: string, { agentId, questionIds, purpose }: TurnGranted): RoomState {
  const { position, discussion } = state;
  const unwritten = { cues: [], draft: "", deltas: 0, outcome: TurnEnded_Outcome.UNSPECIFIED, cut: false };
  return {
    ...invite(state),
    turns: [...state.turns, { id, agentId, questionIds, purpose, position, discussion, ...unwritten }],
    floor: id,
    unplayed: state.paced ? [...state.unplayed, id] : state.unplayed,
    called: questionIds.length ? state.called : undefined,
  };
}

function ended(state: RoomState, turn: Turn, { outcome, problem }: TurnEnded): RoomState {
  if (turn.cut && outcome !== TurnEnded_Outcome.INTERRUPTED) return state;
  const unplayed = state.unplayed.filter((id) => id !== turn.id || (!turn.cut && turn.cues.length > 0));
  const next = { ...change(state, turn, { outcome, problem }), floor: undefined, unplayed };
  if (outcome !== TurnEnded_Outcome.COMPLETED) return next;
  const answered = turn.questionIds.filter((id) => questionOf(state, id)?.status === "open");
  return mark(next, answered, "closed");
}

/** Drops what was not heard. Also returns the turns from the one named on. */
function trim(before: RoomState, heard: Heard | undefined): [RoomState, Turn[]] {
  const from = before.turns.findLastIndex(({ id }) => id === heard?.turnId);
  if (!heard || from < 0) return [before, []];
  const trimmed = before.turns
    .slice(from)
    .map((turn, index) => ({ ...turn, cut: true, cues: turn.cues.slice(0, index ? 0 : heard.cueCount) }));
  // An answer of which nothing was heard has answered nothing.
  const unheard = trimmed
    .filter((turn) => !textOf(turn) && turn.outcome === TurnEnded_Outcome.COMPLETED)
    .flatMap((turn) => turn.questionIds)
    .filter((id) => questionOf(before, id)?.status === "closed");
  const turns = [...before.turns.slice(0, from), ...trimmed];
  const state = heard.cueCount ? played(before, heard.turnId) : before;
  const unplayed = state.unplayed.filter((id) => !turns.findLast((turn) => turn.id === id)?.cut);
  const returned = before.returned && unheard.length === 0;
  return [{ ...mark(state, unheard, "open"), turns, unplayed, returned }, trimmed];
}

function played(state: RoomState, turnId: string): RoomState {
  const numberOf = (wanted: string) => state.turns.findLastIndex(({ id }) => id === wanted);
  const unplayed = state.unplayed.filter((id) => numberOf(id) > numberOf(turnId));
  return { ...state, unplayed, played: Math.max(state.played, numberOf(turnId) + 1) };
}

function reopen(before: RoomState): RoomState {
  const ids = having(before, "unanswered");
  const state = { ...mark(before, ids, "open"), problem: undefined };
  return ids.length ? invite(state) : state;
}

function inked(strokes: readonly Ink[], ink: Ink): readonly Ink[] {
  const here = (stroke: Ink) => stroke.sceneNumber === ink.sceneNumber;
  if (ink.kind.case === "clear") return strokes.filter((stroke) => !here(stroke));
  if (ink.kind.case !== "undo") return [...strokes, ink];
  const last = strokes.findLast((stroke) => here(stroke) && stroke.personId === ink.personId);
  return strokes.filter((stroke) => stroke !== last);
}

function mark(state: RoomState, ids: readonly string[], status: Status): RoomState {
  if (ids.length === 0) return state;
  const questions = state.questions.map((each) => (ids.includes(each.id) ? { ...each, status } : each));
  return { ...state, questions };
}

function change(state: RoomState, turn: Turn, fields: Partial<Turn>): RoomState {
  return {
    ...state,
    turns: state.turns.map((each) => (each.id === turn.id ? { ...each, ...fields } : each)),
  };
}

/** Replaces the item with the same key, or adds one at the end. */
function put<T>(items: readonly T[], item: T, keyOf: (item: T) => string): T[] {
  const key = keyOf(item);
  const index = items.findIndex((each) => keyOf(each) === key);
  return index < 0 ? [...items, item] : items.with(index, item);
}
