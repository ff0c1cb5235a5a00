import { Plus } from "lucide-react";
import { type FormEvent, useState } from "react";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { ProblemNotice } from "../ui/states";
import { useDesk } from "./desk";

const MOST_OPTIONS = 6;

export function PollDialog({ onClose }: { onClose: () => void }) {
  const m = useMessages().shared.poll;
  const { roomId } = useDesk();
  const [prompt, setPrompt] = useState("");
  const [typed, setTyped] = useState(["", ""]);
  const [right, setRight] = useState(-1);
  const sending = useAction();
  const filled = [...typed.entries()].filter(([, text]) => text.trim());
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    const choice = filled.findIndex(([at]) => at === right);
    const poll = {
      prompt,
      options: filled.map(([, text]) => text),
      key: choice < 0 ? undefined : { choice },
    };
    const start = (requestId: string) => rooms.startPoll({ requestId, roomId, poll });
    if (await sending.run(start, JSON.stringify(poll))) onClose();
  };
  return (
    <Dialog title={m.start} onClose={onClose}>
      <form onSubmit={submit}>
        <label className="field">
          {m.prompt}
          <input
            dir="auto"
            required
            maxLength={500}
            value={prompt}
            onChange={(e) => setPrompt(e.target.value)}
          />
        </label>
        {[...typed.entries()].map(([at, text]) => (
          <label key={at} className="field">
            {m.option(at + 1)}
            <input
              dir="auto"
              required={at < 2}
              maxLength={200}
              value={text}
              onChange={(event) => setTyped(typed.with(at, event.target.value))}
            />
          </label>
        ))}
        {typed.length < MOST_OPTIONS && (
          <button type="button" className="btn quiet small" onClick={() => setTyped([...typed, ""])}>
            <Plus /> {m.add}
          </button>
        )}
        <label className="field">
          {m.key}
          <select value={right} onChange={(event) => setRight(Number(event.target.value))}>
            <option value={-1}>{m.noKey}</option>
            {filled.map(([at, text]) => (
              <option key={at} value={at}>
                {text}
              </option>
            ))}
          </select>
        </label>
        <ProblemNotice problem={sending.problem} />
        <button type="submit" className="btn primary" disabled={sending.busy}>
          {m.send}
        </button>
      </form>
    </Dialog>
  );
}
