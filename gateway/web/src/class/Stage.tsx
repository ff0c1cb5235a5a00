import { CircleAlert, Play } from "lucide-react";
import { lazy, memo, Suspense, useCallback, useEffect, useRef, useState } from "react";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import { Scene_State } from "../gen/classmesh/v1/lesson_pb";
import type { Ink } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { isUnderWay } from "../lesson/lessons";
import { RetryNotice } from "../lesson/RetryNotice";
import { sceneOf } from "../player/cues";
import { QuizSheet } from "../quiz/QuizSheet";
import { useAttempts } from "../quiz/useAttempts";
import { pupilsOf } from "../room/state";
import { ResultsOverlay } from "../shared/ResultsOverlay";
import { SlideView } from "../slide/SlideView";
import { useMedia } from "../ui/media";
import { Blank, Notice, ProblemNotice, Spinner } from "../ui/states";
import { useStore } from "../ui/store";
import { useClass } from "./context";
import { EndPage } from "./EndPage";
import { PollCard } from "./PollCard";
import { Prompts } from "./Prompts";
import { labelOf } from "./subject";
import type { BoardState } from "./useBoard";

const Slide = memo(SlideView);
const loadBoard = async () => ({ default: (await import("../board/Whiteboard")).Whiteboard });
const Whiteboard = lazy(loadBoard);

export function Stage({ board, onReply }: { board: BoardState; onReply: () => void }) {
  const m = useMessages();
  const { roomId, room, lesson, view, session, player, hosting, me } = useClass();
  const { leader } = session;
  const attempts = useAttempts(roomId);
  const shape = useMedia("(width < 40rem)") ? "tall" : "wide";
  const inking = useAction();
  const [videoFailed, setVideoFailed] = useState(false);
  const { marks, playback } = useMarks(board, setVideoFailed);
  // Fetched ahead, so that the first drawing is in step with its sentence.
  useEffect(() => void loadBoard(), []);

  const { sceneNumber } = view.position;
  const scene = sceneOf(lesson, view.shown);
  const visiting = view.shown !== sceneNumber;
  const content = scene?.state === Scene_State.READY ? scene.content : undefined;
  const { theme, language } = lesson;
  const goOn =
    leader &&
    (() => {
      leader.seek(sceneNumber + 1);
      leader.play();
    });
  const draw = (ink: Ink) =>
    inking.run((requestId) => rooms.draw({ requestId, roomId, ink: { ...ink, sceneNumber } }));
  const poll = room.poll ?? view.poll;

  let shown = <Unwritten onSkip={goOn} />;
  let frame = "free";
  if (lesson.sceneCount > 0 && view.shown > lesson.sceneCount) {
    shown = <EndPage attempts={attempts} />;
  } else if (scene && content?.case === "quiz" && !visiting) {
    const watching = room.ended ? "replay" : hosting && pupilsOf(room).length > 0 ? "class" : undefined;
    shown = <QuizSheet {...{ scene, language, attempts, watching }} quiz={content.value} onDone={goOn} />;
  } else if (scene && content) {
    frame = shape;
    const selecting = visiting ? { onSelect: undefined, selected: undefined } : {};
    shown = <Slide {...{ scene, theme, language, shape }} {...marks} {...playback} {...selecting} />;
  }

  return (
    <section className="stage" aria-label={m.class.stage} data-board={board.open}>
      <div className="stage-frame" data-shape={frame} data-spotlight={view.spotlight} inert={!!poll}>
        <div key={view.shown} className="stage-scene">
          {shown}
        </div>
        {visiting && <span className="badge info stage-visit">{m.live.visiting(view.shown)}</span>}
      </div>
      {board.open && (
        <div className="stage-board" inert={!!poll}>
          <Suspense>
            <Whiteboard
              key={sceneNumber}
              {...{ theme, language }}
              {...marks}
              board={board.board}
              ink={board.ink}
              me={hosting ? room.room?.hostId : me?.personId}
              canDraw={!room.ended && (hosting || (room.settings.learnersDraw && !me?.muted))}
              canClear={!room.ended && hosting}
              onInk={draw}
              onClose={board.toggle}
            />
          </Suspense>
        </div>
      )}
      {poll && <PollCard key={poll.id} poll={poll} />}
      <ResultsOverlay />
      <Prompts onReply={onReply}>
        <ProblemNotice problem={inking.problem} onDismiss={inking.clear} />
        {videoFailed && (
          <Notice tone="warn" onDismiss={() => setVideoFailed(false)}>
            {m.live.videoFailed}
          </Notice>
        )}
      </Prompts>
      {view.blocked && (
        // A quiz can be answered without sound, so nothing is laid over it.
        <div className={content?.case === "quiz" ? "stage-corner" : "stage-veil stage-blocked"}>
          <button
            type="button"
            className={`btn primary ${content?.case === "quiz" ? "small" : "large"}`}
            onClick={() => player.play()}
          >
            <Play fill="currentColor" /> {m.class.unblock}
          </button>
        </div>
      )}
    </section>
  );
}

/** What the slide and the board are told. The callbacks are stable, so that a slide is drawn only when it changes. */
function useMarks({ board }: BoardState, onVideoFailed: (failed: boolean) => void) {
  const m = useMessages();
  const { room, scene, view, session, me } = useClass();
  const subject = useStore(session.subject);
  const muted = useStore(session.muted);
  const { position, spotlight, laser, highlights, hidden } = view;
  const select = useRef<(target: string) => void>(undefined);
  select.current = (target) =>
    session.select(target ? { target, position, label: labelOf(m, target, scene, board.blocks) } : undefined);
  const onSelect = useCallback((target: string) => select.current?.(target), []);
  const onVideoEnd = useCallback(
    (failed: boolean) => {
      if (failed) onVideoFailed(true);
      if (session.player.view.get().video) session.leader?.proceed();
    },
    [session, onVideoFailed],
  );
  const here = subject?.position.sceneNumber === position.sceneNumber;
  // The host asks where the lecture stands, so a jump lets go of what was selected.
  useEffect(() => {
    if (subject && !here && session.host) session.select(undefined);
  }, [subject, here, session]);
  const selecting = room.ended || me?.muted ? {} : { onSelect, selected: here ? subject.target : undefined };
  return {
    marks: { spotlight, laser, highlights, hidden, ...selecting },
    playback: { playingVideo: view.paused ? undefined : view.video, onVideoEnd, muted },
  };
}

function Unwritten({ onSkip }: { onSkip?: () => void }) {
  const m = useMessages();
  const { lesson, scene, session, lessonChanged } = useClass();
  const failed = scene?.state === Scene_State.FAILED || !isUnderWay(lesson);
  return (
    <div className="sheet" role="status">
      <Blank
        icon={failed ? <CircleAlert /> : <Spinner />}
        title={scene?.title ?? m.lesson.phases.outline}
        text={failed ? m.class.sceneFailed : m.class.sceneComing}
      >
        {failed && session.host && (
          <RetryNotice
            lessonId={lesson.id}
            sceneId={scene?.id}
            problem={scene?.problem ?? lesson.problem}
            onChanged={lessonChanged}
          />
        )}
        {scene && onSkip && (
          <button type="button" className="btn" onClick={onSkip}>
            {m.class.skipScene}
          </button>
        )}
      </Blank>
    </div>
  );
}
