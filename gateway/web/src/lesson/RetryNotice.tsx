import { useCaller } from "../api/caller";
import { lessons } from "../api/clients";
import { useAction } from "../api/hooks";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { explain, useMessages } from "../i18n";
import { Notice, Spinner } from "../ui/states";

interface Props {
  lessonId: string;
  sceneId?: string;
  problem?: Problem;
  /** It can be taught as it is, though something is missing. */
  plays?: boolean;
  onChanged: (lesson: Lesson) => void;
}

export function RetryNotice({ lessonId, sceneId, problem, plays, onChanged }: Props) {
  const m = useMessages();
  const { teaches } = useCaller();
  const action = useAction();
  const retry = () =>
    action.run(async (requestId) => onChanged(await lessons.retryLesson({ requestId, lessonId, sceneId })));
  const shown = action.problem ?? problem;
  return (
    <Notice
      tone={plays ? "warn" : "bad"}
      icon={action.busy ? <Spinner /> : undefined}
      onRetry={teaches && !action.busy ? retry : undefined}
    >
      {problem?.reason === "CLIPS_MISSING" && `${m.lesson.missingClips} `}
      {shown ? explain(m, shown) : m.app.failed}
    </Notice>
  );
}
