import { ArrowRight, RotateCcw } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { useCaller } from "../api/caller";
import { learning } from "../api/clients";
import { useAction } from "../api/hooks";
import type { Scene } from "../gen/classmesh/v1/lesson_pb";
import type { Quiz } from "../gen/classmesh/v1/quiz_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { useDraft } from "../ui/saved";
import { Loading, ProblemNotice, Spinner } from "../ui/states";
import { Marking } from "./Marking";
import { type Given, QuestionField } from "./QuestionField";
import { Score } from "./Score";
import type { Attempts } from "./useAttempts";
import { Verdicts } from "./Verdicts";
import "./quiz.css";

/** `replacing` is the attempt that these answers are a second try at. */
const EMPTY: { answers: Record<string, Given>; replacing?: string } = { answers: {} };
const BLANK: Given = { choices: [], text: "" };

interface Props {
  scene: Scene;
  quiz: Quiz;
  language: string;
  attempts: Attempts;
  /** Set when the questions are only on show: to a class that answers on its own devices, or in a replay. */
  watching?: "class" | "replay";
  /** Left out for a member, whose class goes on when its host does. */
  onDone?: () => void;
}

export function QuizSheet({ scene, quiz, language, attempts, watching, onDone }: Props) {
  const m = useMessages();
  const { personId, guest } = useCaller();
  const { roomId } = attempts;
  const [draft, setDraft] = useDraft(`quiz.${personId}.${roomId}.${scene.id}`, EMPTY);
  const sending = useAction();
  const scroller = useRef<HTMLDivElement>(null);
  const latest = attempts.latest(scene.id);
  // An attempt that is projected would give away the key.
  const attempt = watching === "class" || latest?.id === draft.replacing ? undefined : latest;
  const answers = quiz.questions
    .map(({ id }) => ({ questionId: id, ...(draft.answers[id] ?? BLANK) }))
    .filter(({ choices, text }) => choices.length > 0 || text.trim());

  const startOver = (next: typeof EMPTY) => {
    setDraft(next);
    scroller.current?.scrollTo(0, 0);
    scroller.current?.focus();
  };
  const show = (index: number) => {
    const question = scroller.current?.querySelectorAll<HTMLElement>(".question")[index];
    if (!question) return;
    scroller.current?.scrollTo({ top: question.offsetTop - 12, behavior: "instant" });
    question.querySelector(".marking .badge")?.scrollIntoView({ block: "nearest", behavior: "instant" });
  };
  const submit = () =>
    sending.run(async (requestId) => {
      const made = await learning.createAttempt({ requestId, roomId, sceneId: scene.id, answers });
      flushSync(() => {
        attempts.put(made);
        startOver(EMPTY);
      });
      // The foot sums up the choices. What was said of a written answer has to be read.
      show(made.marks.findIndex(({ answer }) => answer?.text));
    }, JSON.stringify(answers));

  if (!attempts.loaded && !attempts.problem) return <Loading />;
  return (
    <div className="sheet quiz">
      <div ref={scroller} className="quiz-scroll" tabIndex={-1}>
        <header>
          <span className="badge info">{m.quiz.title}</span>
          <h2 lang={language}>
            <Prose text={scene.title} />
          </h2>
        </header>
        <ProblemNotice problem={attempts.problem} onRetry={attempts.reload} />
        {attempt
          ? attempt.marks.map(
              (mark, index) =>
                mark.question && (
                  <QuestionField
                    key={mark.question.id}
                    number={index + 1}
                    language={language}
                    question={mark.question}
                    given={mark.answer ?? BLANK}
                  >
                    <Marking attemptId={attempt.id} mark={mark} onMarked={attempts.put} />
                  </QuestionField>
                ),
            )
          : quiz.questions.map((question, index) => (
              <QuestionField
                key={question.id}
                number={index + 1}
                language={language}
                question={question}
                given={(!watching && draft.answers[question.id]) || BLANK}
                disabled={!!watching}
                onChange={(given) =>
                  setDraft({ ...draft, answers: { ...draft.answers, [question.id]: given } })
                }
              />
            ))}
      </div>
      <footer className="quiz-foot">
        <ProblemNotice problem={sending.problem} />
        {attempt && <Verdicts marks={attempt.marks} onShow={show} />}
        <div className="quiz-tally" role="status">
          {attempt ? (
            <Score attempt={attempt} />
          ) : watching ? (
            watching === "class" && m.live.quizByClass
          ) : (
            m.quiz.answered(answers.length, quiz.questions.length)
          )}
        </div>
        {attempt || watching ? (
          <>
            {attempt && !watching && !guest && (
              <button
                type="button"
                className="btn"
                onClick={() => startOver({ answers: {}, replacing: attempt.id })}
              >
                <RotateCcw /> {m.quiz.retake}
              </button>
            )}
            {onDone && (
              <button key="continue" type="button" className="btn primary" onClick={onDone}>
                {m.quiz.continue} <ArrowRight />
              </button>
            )}
          </>
        ) : (
          <>
            {onDone && (
              <button type="button" className="btn quiet" onClick={onDone}>
                {m.quiz.skip}
              </button>
            )}
            <button
              type="button"
              className="btn primary"
              disabled={sending.busy || !answers.length}
              onClick={submit}
            >
              {sending.busy && <Spinner />} {m.quiz.submit}
            </button>
          </>
        )}
      </footer>
    </div>
  );
}
