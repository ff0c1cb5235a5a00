import type { Cue, Speech } from "../gen/classmesh/v1/cue_pb";
import { type Scene, Scene_State } from "../gen/classmesh/v1/lesson_pb";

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

/** What is lit while that sentence is said. It follows from the cues alone, so a jump finds it too. */
export function spotlightAt(cues: readonly Cue[], at: number): string | undefined {
  let target: string | undefined;
  for (const { kind } of cues.slice(0, sentenceAt(cues, at)?.index ?? at)) {
    if (kind.case === "action" && kind.value.kind.case === "spotlight") target = kind.value.kind.value.target;
  }
  return target || undefined;
}
