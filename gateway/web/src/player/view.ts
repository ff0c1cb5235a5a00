// What is on show at a moment of a class. It follows from the cues alone, so a jump, a reload and another
// member's browser all arrive at the same picture.

import type { Cue, Offer, Poll, Speech } from "../gen/classmesh/v1/cue_pb";
import { type Lesson, Scene_Kind, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import type { Discussion } from "../gen/classmesh/v1/room_pb";
import type { Place, RoomState, Turn } from "../room/state";
import { actionOf, actionsOf, begun, narrationOf, sceneOf, sentencesOf } from "./cues";

/** "waiting" is for a scene that is not yet written, and "invited" for a person to speak. */
export type Phase = "lecture" | "waiting" | "quiz" | "thinking" | "answer" | "invited" | "ended";

/** The live cue that is playing or is next: indexes into the room's turns, and into that turn's cues. */
export interface LivePlace {
  readonly turn: number;
  readonly cue: number;
}

export interface Moment {
  readonly position: Place;
  readonly live: LivePlace;
  /** What has the class's ear. "between" is when the lecture has stopped and no turn is on air. */
  readonly source: "lecture" | "turn" | "between";
  readonly paused: boolean;
  /** The browser wants a click before it makes sound. */
  readonly blocked: boolean;
  readonly speaking: boolean;
  readonly laser?: string;
}

export interface View extends Moment {
  readonly phase: Phase;
  /** The scene on the stage: the lecture's, unless the turn on air has gone to another. */
  readonly shown: number;
  readonly turn?: Turn;
  readonly discussion?: Discussion;
  readonly caption?: Speech;
  readonly spotlight?: string;
  readonly highlights: string[];
  readonly hidden: string[];
  readonly video?: string;
  readonly poll?: Poll;
  readonly offer?: Offer;
}

/** The cues of the lecture's scene that have begun. */
export function lectured(lesson: Lesson, { position, source }: Moment): readonly Cue[] {
  const narration = narrationOf(sceneOf(lesson, position.sceneNumber));
  return source === "lecture" ? begun(narration, position.cueIndex) : narration.slice(0, position.cueIndex);
}

/** The turns that have gone on air, each with only the cues that have begun. A prepared turn is not among them. */
export function aired(room: RoomState, { live, source }: Moment): Turn[] {
  const turns = room.turns.slice(0, live.turn);
  const turn = source === "turn" ? room.turns[live.turn] : undefined;
  return turn ? [...turns, { ...turn, cues: begun(turn.cues, live.cue) }] : turns;
}

/** The cues of a turn that were played while a scene was on the stage. */
function playedOn(sceneNumber: number, { position, cues }: Turn): Cue[] {
  let shown = position.sceneNumber;
  return cues.filter((cue) => {
    shown = actionOf(cue, "goToScene")?.number ?? shown;
    return shown === sceneNumber;
  });
}

function phaseOf(lesson: Lesson, room: RoomState, { position, source }: Moment, cues: readonly Cue[]): Phase {
  if (source === "turn") return sentencesOf(cues).length ? "answer" : "thinking";
  if (source === "between") return room.returned && room.waiting ? "invited" : "thinking";
  if (lesson.sceneCount > 0 && position.sceneNumber > lesson.sceneCount) return "ended";
  const scene = sceneOf(lesson, position.sceneNumber);
  if (scene?.state !== Scene_State.READY) return "waiting";
  return scene.kind === Scene_Kind.QUIZ && position.cueIndex >= scene.narration.length ? "quiz" : "lecture";
}

export function describe(lesson: Lesson, room: RoomState, moment: Moment, last?: View): View {
  const { position, live, source } = moment;
  const narration = narrationOf(sceneOf(lesson, position.sceneNumber));
  const [lecture, turns] = [lectured(lesson, moment), aired(room, moment)];
  const turn = source === "turn" ? room.turns[live.turn] : undefined;
  const script = source === "lecture" ? narration : (turn?.cues ?? []);
  const at = turn ? live.cue : position.cueIndex;
  const phase = phaseOf(lesson, room, moment, script);
  const played = begun(script, at);
  const current = played.length > at ? played.at(-1) : undefined;
  const poll = actionOf(current, "poll");
  // What was last said stays up while a person thinks of their reply.
  const said = phase === "invited" ? (turns.at(-1)?.cues ?? []) : played;

  const visit = turn ? played.findLastIndex((cue) => actionOf(cue, "goToScene")) : -1;
  const shown = actionOf(played[visit], "goToScene")?.number ?? position.sceneNumber;
  const home = shown === position.sceneNumber;
  const marks = [...(home ? lecture : []), ...turns.flatMap((each) => playedOn(shown, each))];
  const targets = (cues: readonly Cue[], name: "highlight" | "reveal") =>
    actionsOf(cues, name).map(({ target }) => target);
  const revealed = targets(marks, "reveal");
  const hidden = home ? targets(narration, "reveal").filter((target) => !revealed.includes(target)) : [];

  return {
    ...moment,
    phase,
    shown,
    turn,
    discussion: turn ? turn.discussion : source === "between" ? room.discussion : undefined,
    caption: (sentencesOf(said).at(-1) ?? sentencesOf(script)[0])?.speech,
    // To answer a question, the class may need all of the slide.
    spotlight: (!poll && actionsOf(played.slice(visit + 1), "spotlight").at(-1)?.target) || undefined,
    highlights: kept(last?.highlights, targets(marks, "highlight")),
    hidden: kept(last?.hidden, hidden),
    video: actionOf(current, "playVideo")?.target,
    poll,
    offer: actionOf(current, "discuss"),
  };
}

/** The same array while it says the same, so that the slide is not drawn again. */
function kept(old: string[] | undefined, fresh: string[]): string[] {
  return old?.join() === fresh.join() ? old : fresh;
}
