import { ArrowUp } from "lucide-react";
import type { FormEvent, Ref } from "react";
import { useAction } from "../api/hooks";
import { Agent_Role } from "../gen/classmesh/v1/agent_pb";
import { useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { submitOnEnter } from "../ui/keys";
import { useDraft } from "../ui/saved";
import { ProblemNotice, Spinner } from "../ui/states";
import { useClass } from "./context";

export function AskBox({ ref, onAsk }: { ref: Ref<HTMLTextAreaElement>; onAsk: () => void }) {
  const m = useMessages();
  const { roomId, session, agentOf } = useClass();
  const [text, setText] = useDraft<string>(`question.${roomId}`, "");
  const sending = useAction();
  const ready = text.trim() !== "" && !sending.busy;
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!ready) return;
    onAsk();
    // An on-screen keyboard would hide the answer.
    if (matchMedia("(pointer: coarse)").matches) (document.activeElement as HTMLElement | null)?.blur();
    const sent = await sending.run((requestId) => session.ask(text, requestId), text);
    // Whatever was typed while it was on its way stays.
    if (sent) setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
  };
  return (
    <form className="ask" onSubmit={submit}>
      <ProblemNotice problem={sending.problem} onDismiss={sending.clear} />
      <textarea
        ref={ref}
        rows={1}
        dir="auto"
        enterKeyHint="send"
        aria-label={m.keys.ask}
        placeholder={m.class.ask(agentOf()?.name ?? m.roles[Agent_Role.TEACHER] ?? "")}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={submitOnEnter}
        onKeyUp={(event) => event.key === "Escape" && text === "" && event.currentTarget.blur()}
      />
      <IconButton type="submit" className="primary small" label={m.class.send} disabled={!ready}>
        {sending.busy ? <Spinner /> : <ArrowUp />}
      </IconButton>
    </form>
  );
}
