import { Check, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { type Question, Question_Kind } from "../gen/classmesh/v1/quiz_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";

export interface Given {
  choices: number[];
  text: string;
}

/** Options of so few characters stand four in a row, or two on a phone. */
const BRIEF = 8;

interface Props {
  number: number;
  language: string;
  question: Question;
  given: Given;
  /** Left out once the answer is handed in. Only then is the key shown, though a teacher's browser holds it. */
  onChange?: (given: Given) => void;
  disabled?: boolean;
  children?: ReactNode;
}

export function QuestionField({ number, language, question, given, onChange, disabled, children }: Props) {
  const m = useMessages();
  const id = useId();
  const multiple = question.kind === Question_Kind.MULTIPLE;
  const Field = question.kind === Question_Kind.CLOZE ? "input" : "textarea";
  const toggle = (index: number) => {
    const others = multiple ? given.choices.filter((choice) => choice !== index) : [];
    const choices = multiple && given.choices.includes(index) ? others : [...others, index];
    onChange?.({ ...given, choices: choices.sort((a, b) => a - b) });
  };

  return (
    <fieldset className="question" disabled={disabled} aria-labelledby={id}>
      <p className="hint">
        {m.quiz.question(number)} · {m.quiz.kinds[question.kind]} · {m.quiz.points(question.points)}
      </p>
      <h3 id={id} lang={language}>
        <Prose text={question.prompt} />
      </h3>
      {multiple || question.kind === Question_Kind.SINGLE ? (
        <div className="options" data-brief={question.options.every((option) => option.length <= BRIEF)}>
          {question.options.map((option, index) => {
            const letter = String.fromCharCode(65 + index);
            const chosen = given.choices.includes(index);
            const right = question.key?.choices.includes(index);
            const verdict =
              onChange || !question.key ? undefined : right ? "right" : chosen ? "wrong" : undefined;
            return (
              <label key={letter} className="choice" data-verdict={verdict}>
                <input
                  type={multiple ? "checkbox" : "radio"}
                  name={id}
                  checked={chosen}
                  disabled={!onChange}
                  onChange={() => toggle(index)}
                />
                <span className="option-letter" aria-hidden>
                  {letter}
                </span>
                <span className="option-text" lang={language}>
                  <Prose text={option} />
                </span>
                {verdict === "right" && <Check role="img" aria-label={m.quiz.rightAnswer} />}
                {verdict === "wrong" && <X role="img" aria-label={m.quiz.wrong} />}
              </label>
            );
          })}
        </div>
      ) : onChange ? (
        <Field
          className="text-input"
          aria-labelledby={id}
          placeholder={m.quiz.yourAnswer}
          dir="auto"
          autoComplete="off"
          value={given.text}
          onChange={(event) => onChange({ ...given, text: event.target.value })}
        />
      ) : (
        <p className="question-given" dir="auto">
          {given.text || <span className="muted">{m.quiz.noAnswer}</span>}
        </p>
      )}
      {children}
    </fieldset>
  );
}
