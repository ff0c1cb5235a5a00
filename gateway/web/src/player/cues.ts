import type { Action, Cue, Speech } from "../gen/classmesh/v1/cue_pb";
import { type Lesson, type Scene, Scene_State } from "../gen/classmesh/v1/lesson_pb";

type Actions = { [Kind in Action["kind"] as NonNullable<Kind["case"]>]: Kind["value"] };

export function sceneOf(lesson: Lesson, number: number): Scene | undefined {
  return lesson.scenes.find((scene) => scene.number === number);
}

export function narrationOf(scene: Scene | undefined): readonly Cue[] {
  return scene?.state === Scene_State.READY ? scene.narration : [];
}

export function sentencesOf(cues: readonly Cue[]): { index: number; speech: Speech }[] {
  return cues.flatMap(({ kind }, index) => (kind.case === "speech" ? [{ index, speech: kind.value }] : []));
}

/** The sentence that is being said or is next; when there is none, the last. */
export function sentenceAt(cues: readonly Cue[], at: number): { index: number; speech: Speech } | undefined {
  const sentences = sentencesOf(cues);
  return sentences.find(({ index }) => index >= at) ?? sentences.at(-1);
}

export function actionOf<K extends keyof Actions>(cue: Cue | undefined, name: K): Actions[K] | undefined {
  const action = cue?.kind.case === "action" ? cue.kind.value.kind : undefined;
  return action && action.case === name ? (action.value as Actions[K]) : undefined;
}

export function actionsOf<K extends keyof Actions>(cues: readonly Cue[], name: K): Actions[K][] {
  return cues.map((cue) => actionOf(cue, name)).filter((value) => value !== undefined);
}

export function draws(cue: Cue): boolean {
  const change = actionOf(cue, "board")?.kind.case;
  return change === "draw" || change === "editCode";
}

/** Whether the next cue waits for this one. */
export function blocks(cue: Cue): boolean {
  const waitsFor = (["playVideo", "poll", "discuss"] as const).some((name) => actionOf(cue, name));
  return cue.kind.case === "speech" || draws(cue) || waitsFor;
}

/** The cues that have begun once play reaches `at`: up to the first from there on that blocks. */
export function begun(cues: readonly Cue[], at: number): readonly Cue[] {
  const holding = cues.findIndex((cue, index) => index >= at && blocks(cue));
  return holding < 0 ? cues : cues.slice(0, holding + 1);
}
