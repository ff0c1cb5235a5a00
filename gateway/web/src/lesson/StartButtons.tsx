import { History, Play, RotateCcw } from "lucide-react";
import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { Link } from "wouter";
import { useLoad } from "../api/hooks";
import { type Lesson, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { ProblemNotice, Spinner } from "../ui/states";
import { isUnderWay } from "./lessons";
import { lastRoom, useEnterClass } from "./useEnterClass";

/** Someone who has just asked for a lesson goes into class by themselves, as soon as its first scene is ready. */
export function StartButtons({ lesson }: { lesson: Lesson }) {
  const m = useMessages();
  const entering = useEnterClass(lesson.id);
  const { value: last } = useLoad(useCallback((signal) => lastRoom(lesson.id, signal), [lesson.id]));
  const [automatic, setAutomatic] = useState<boolean>(history.state?.autostart === true);
  const firstReady = lesson.scenes[0]?.state === Scene_State.READY;
  const playable = firstReady || (!isUnderWay(lesson) && lesson.readySceneCount > 0);

  const chooseAutomatic = (autostart: boolean) => {
    // Kept with the history entry, so that a reload keeps it and Back does not bounce into a new class.
    history.replaceState({ autostart }, "");
    setAutomatic(autostart);
  };
  const begin = useEffectEvent(() => {
    if (!history.state?.autostart) return;
    chooseAutomatic(false);
    if (!document.querySelector("dialog[open]")) entering.start();
  });
  useEffect(() => {
    if (automatic && firstReady) begin();
  }, [automatic, firstReady]);

  return (
    <>
      <div className="btn-row lesson-start">
        <button
          type="button"
          className="btn primary large"
          disabled={!playable || entering.busy}
          onClick={entering.resumeOrStart}
        >
          {entering.busy ? <Spinner /> : <Play fill="currentColor" />}{" "}
          {playable && last && !last.ended ? m.lesson.resume : m.lesson.start}
        </button>
        {last?.ended && (
          <Link href={`/class/${last.id}`} state={{ replay: true }} className="btn large">
            <History /> {m.live.replayLast}
          </Link>
        )}
        {playable && last && !last.ended && (
          <button type="button" className="btn large" disabled={entering.busy} onClick={entering.start}>
            <RotateCcw /> {m.lesson.afresh}
          </button>
        )}
        {!firstReady && isUnderWay(lesson) && (
          <label className="hint lesson-auto">
            <input
              type="checkbox"
              checked={automatic}
              onChange={(event) => chooseAutomatic(event.target.checked)}
            />
            {m.lesson.autostart}
          </label>
        )}
      </div>
      <ProblemNotice problem={entering.problem} />
    </>
  );
}
