import { durationMs, type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { type Lesson, Lesson_State, type Scene } from "../gen/classmesh/v1/lesson_pb";
import type { Messages } from "../i18n";
import { readingMs } from "../player/reading";

export function isUnderWay(lesson: Lesson): boolean {
  return lesson.state === Lesson_State.PLANNING || lesson.state === Lesson_State.WRITING;
}

export function titleOf(m: Messages, lesson: Lesson): string {
  return lesson.title || [...lesson.topic].slice(0, 120).join("") || m.lesson.untitled;
}

export function dateOf(time: Timestamp | undefined, locale: string): string {
  return time ? timestampDate(time).toLocaleDateString(locale, { month: "short", day: "numeric" }) : "";
}

export function minutesOf(lesson: Lesson): number {
  let total = 0;
  for (const { kind } of lesson.scenes.flatMap((scene) => scene.narration)) {
    if (kind.case !== "speech") continue;
    total += kind.value.clip?.duration ? durationMs(kind.value.clip.duration) : readingMs(kind.value.spoken);
  }
  return Math.max(1, Math.round(total / 60_000));
}

/** Adds an update, which holds only the scenes that changed, to what is known. Updates may cross on the way. */
export function merge(known: Lesson | undefined, update: Lesson): Lesson {
  if (!known) return update;
  const head = update.revision > known.revision ? update : known;
  const scenes = new Map<string, Scene>(known.scenes.map((scene) => [scene.id, scene]));
  const fresh = update.scenes.filter((scene) => scene.revision > (scenes.get(scene.id)?.revision ?? -1n));
  if (head === known && fresh.length === 0) return known;
  for (const scene of fresh) scenes.set(scene.id, scene);
  // An outline that is written again brings new scenes for the same numbers.
  const byNumber = new Map<number, Scene>();
  for (const scene of [...scenes.values()].sort((a, b) => Number(a.revision - b.revision))) {
    if (scene.number <= head.sceneCount) byNumber.set(scene.number, scene);
  }
  return { ...head, scenes: [...byNumber.values()].sort((a, b) => a.number - b.number) };
}
