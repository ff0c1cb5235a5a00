import { ArrowUp, X } from "lucide-react";
import {
  type FormEvent,
  type KeyboardEvent,
  lazy,
  type Ref,
  Suspense,
  useId,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { useAction } from "../api/hooks";
import { Face } from "../faces/Face";
import { type Agent, Agent_Role } from "../gen/classmesh/v1/agent_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { IconButton } from "../ui/IconButton";
import { submitOnEnter } from "../ui/keys";
import { useDraft } from "../ui/saved";
import { ProblemNotice, Spinner } from "../ui/states";
import { useStore } from "../ui/store";
import { useClass } from "./context";
import { mentionAt } from "./mentions";

const Microphone = lazy(async () => ({ default: (await import("../listen/Microphone")).Microphone }));

export interface AskField {
  focus(): void;
  address(agent: Agent): void;
}

export function AskBox({ ref, onAsk }: { ref: Ref<AskField>; onAsk: () => void }) {
  const m = useMessages();
  const { roomId, lesson, session, player, view, me, speakers, agentOf } = useClass();
  const [text, setText] = useDraft<string>(`question.${roomId}`, "");
  const subject = useStore(session.subject);
  const field = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [caret, setCaret] = useState(0);
  const [picked, setPicked] = useState(0);
  const { start, agents } = mentionAt(text, caret, speakers);
  const active = agents[picked % agents.length];
  const sending = useAction();
  const ready = text.trim() !== "" && !sending.busy;

  const insert = (agent: Agent, from: number, to: number) => {
    const head = `${text.slice(0, from)}@${agent.name} `;
    flushSync(() => setText(head + text.slice(to).trimStart()));
    field.current?.focus();
    field.current?.setSelectionRange(head.length, head.length);
    setCaret(0);
  };
  useImperativeHandle(ref, () => ({
    focus: () => field.current?.focus(),
    address(agent) {
      const named = speakers.find(({ name }) => text.startsWith(`@${name} `));
      insert(agent, 0, named ? named.name.length + 1 : 0);
    },
  }));
  const send = (question: string) => {
    onAsk();
    return sending.run((requestId) => session.ask(question, requestId), question);
  };
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!ready) return;
    // An on-screen keyboard would hide the answer.
    if (matchMedia("(pointer: coarse)").matches) field.current?.blur();
    // Whatever was typed while it was on its way stays.
    if (await send(text)) setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
  };
  const spoken = async (words: string) => {
    // What could not be sent goes into the box, so that nobody has to say it again.
    if (!(await send(words))) setText((now) => `${now} ${words}`.trim());
  };
  const press = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    if (!active || event.nativeEvent.isComposing || event.keyCode === 229) return submitOnEnter(event);
    const by = { ArrowDown: 1, ArrowUp: agents.length - 1 }[event.key];
    if (by) setPicked(picked + by);
    else if (event.key === "Enter" || event.key === "Tab") insert(active, start, caret);
    else if (event.key === "Escape") setCaret(0);
    else return;
    event.preventDefault();
  };
  const teacher = agentOf()?.name ?? m.roles[Agent_Role.TEACHER] ?? "";
  // On a pupil's phone the box shares its row, and has no room for a name.
  const usual = session.leader ? m.class.ask(teacher) : m.keys.ask;

  return (
    <form className="ask" onSubmit={submit}>
      <div className="ask-above">
        <ProblemNotice problem={sending.problem} onDismiss={sending.clear} />
        {subject && (
          <div className="ask-subject" role="status">
            <span>
              <Prose text={m.live.about(subject.label)} />
            </span>
            <IconButton className="small" label={m.live.unselect} onClick={() => session.select(undefined)}>
              <X />
            </IconButton>
          </div>
        )}
        {active && (
          <div id={listId} role="listbox" className="ask-names" aria-label={m.lesson.cast}>
            {agents.map((agent) => (
              <button
                key={agent.id}
                id={`${listId}${agent.id}`}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={agent === active}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => insert(agent, start, caret)}
              >
                <Face agent={agent} size={28} /> {agent.name}{" "}
                <span className="hint">{m.roles[agent.role]}</span>
              </button>
            ))}
          </div>
        )}
      </div>
      <textarea
        ref={field}
        rows={1}
        dir="auto"
        enterKeyHint="send"
        aria-label={m.keys.ask}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active && `${listId}${active.id}`}
        placeholder={me?.muted ? m.live.mutedHere : view.phase === "invited" ? m.live.replyHere : usual}
        disabled={me?.muted}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setCaret(event.target.selectionStart);
          setPicked(0);
        }}
        onClick={() => setCaret(0)}
        onBlur={() => setCaret(0)}
        onKeyDown={press}
        onKeyUp={(event) => event.key === "Escape" && text === "" && event.currentTarget.blur()}
      />
      {!me?.muted && (
        <Suspense>
          <Microphone
            language={lesson.language}
            saying={() => {
              // Once the agent has finished, its own words are a fair reply: "Red or blue?" "Blue."
              const { speaking, caption } = player.view.get();
              return (speaking && caption?.spoken) || "";
            }}
            onSpeechStart={() => player.suspend()}
            onFalseAlarm={() => player.resume()}
            onText={spoken}
          />
        </Suspense>
      )}
      <IconButton type="submit" className="primary small" label={m.class.send} disabled={!ready || me?.muted}>
        {sending.busy ? <Spinner /> : <ArrowUp />}
      </IconButton>
    </form>
  );
}
