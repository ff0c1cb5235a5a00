import { useEffect, useState } from "react";
import { useCaller } from "../api/caller";
import { useAction } from "../api/hooks";
import { explain, useMessages } from "../i18n";
import { Notice } from "../ui/states";
import { useClass } from "./context";

const LINGER_MS = 6000;

/** Whether the room's problem is news: it came while this page was open, and the class is still in that scene. */
export function useProblemNews() {
  const { room, view } = useClass();
  const { problem } = room;
  const { sceneNumber } = view.position;
  const [news, setNews] = useState({ problem, sceneNumber, fresh: false });
  if (news.problem !== problem) setNews({ problem, sceneNumber, fresh: !!problem });
  const leaving = news.fresh && news.sceneNumber !== sceneNumber;
  // The scene may end just after the failure, so there is still time to read of it.
  useEffect(() => {
    if (!leaving) return;
    const timer = setTimeout(() => setNews((now) => ({ ...now, fresh: false })), LINGER_MS);
    return () => clearTimeout(timer);
  }, [leaving]);
  return { fresh: news.fresh, dismiss: () => setNews({ ...news, fresh: false }) };
}

/** A failure is told to the host and to whoever asked. Only the host can act on its cause. */
export function RoomProblem({ onDismiss }: { onDismiss?: () => void }) {
  const m = useMessages();
  const { room, session, hosting } = useClass();
  const { personId } = useCaller();
  const retrying = useAction();
  const unanswered = room.questions.filter(({ status }) => status === "unanswered");
  const mine = unanswered.some(({ asked }) => asked.personId === personId);
  const waiting = unanswered.length > 0;
  const problem = retrying.problem ?? (hosting ? room.problem : undefined);
  if (room.ended || !(mine || (hosting && (waiting || problem)))) return null;
  const retry = () => retrying.run((requestId) => session.retryQuestions(requestId));
  return (
    <Notice tone={waiting ? "bad" : "warn"} onRetry={waiting ? retry : undefined} onDismiss={onDismiss}>
      {waiting && `${mine ? m.class.unanswered : m.class.pupilUnanswered} `}
      {problem && explain(m, problem)}
    </Notice>
  );
}
