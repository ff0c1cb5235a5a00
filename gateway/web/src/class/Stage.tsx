import { CircleAlert, Play } from "lucide-react";
import { memo } from "react";
import { Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { isUnderWay } from "../lesson/lessons";
import { RetryNotice } from "../lesson/RetryNotice";
import { QuizSheet } from "../quiz/QuizSheet";
import { useAttempts } from "../quiz/useAttempts";
import { SlideView } from "../slide/SlideView";
import { useMedia } from "../ui/media";
import { Blank, Spinner } from "../ui/states";
import { useClass } from "./context";
import { EndPage } from "./EndPage";

const Slide = memo(SlideView);

export function Stage() {
  const m = useMessages();
  const { roomId, lesson, scene, view, player } = useClass();
  const attempts = useAttempts(roomId);
  const shape = useMedia("(width < 40rem)") ? "tall" : "wide";
  const { sceneNumber } = view.position;
  const content = scene?.state === Scene_State.READY ? scene.content : undefined;
  const goOn = () => {
    player.seek(sceneNumber + 1);
    player.play();
  };

  let shown = <Unwritten onSkip={goOn} />;
  if (lesson.sceneCount > 0 && sceneNumber > lesson.sceneCount) {
    shown = <EndPage attempts={attempts} />;
  } else if (scene && content?.case === "quiz") {
    shown = (
      <QuizSheet
        scene={scene}
        quiz={content.value}
        language={lesson.language}
        attempts={attempts}
        onDone={goOn}
      />
    );
  } else if (scene && content) {
    const { spotlight, laser } = view;
    shown = (
      <Slide scene={scene} theme={lesson.theme} language={lesson.language} {...{ spotlight, laser, shape }} />
    );
  }

  return (
    <section className="stage" aria-label={m.class.stage}>
      <div
        className="stage-frame"
        data-shape={content?.case === "slide" ? shape : "free"}
        data-spotlight={view.spotlight}
      >
        <div key={sceneNumber} className="stage-scene">
          {shown}
        </div>
        {view.blocked && (
          <div className="stage-blocked">
            <button type="button" className="btn primary large" onClick={() => player.play()}>
              <Play fill="currentColor" /> {m.class.unblock}
            </button>
          </div>
        )}
      </div>
    </section>
  );
}

function Unwritten({ onSkip }: { onSkip: () => void }) {
  const m = useMessages();
  const { lesson, scene, lessonChanged } = useClass();
  const failed = scene?.state === Scene_State.FAILED || !isUnderWay(lesson);
  return (
    <div className="sheet" role="status">
      <Blank
        icon={failed ? <CircleAlert /> : <Spinner />}
        title={scene?.title ?? m.lesson.phases.outline}
        text={failed ? m.class.sceneFailed : m.class.sceneComing}
      >
        {failed && (
          <RetryNotice
            lessonId={lesson.id}
            sceneId={scene?.id}
            problem={scene?.problem ?? lesson.problem}
            onChanged={lessonChanged}
          />
        )}
        {scene && (
          <button type="button" className="btn" onClick={onSkip}>
            {m.class.skipScene}
          </button>
        )}
      </Blank>
    </div>
  );
}
