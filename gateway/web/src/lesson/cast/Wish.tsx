import { Sparkles } from "lucide-react";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { useCaller } from "../../api/caller";
import { casts } from "../../api/clients";
import { useAction } from "../../api/hooks";
import type { Agent } from "../../gen/classmesh/v1/agent_pb";
import { useMessages } from "../../i18n";
import { ProblemNotice, Spinner } from "../../ui/states";

export function Wish({
  lessonId,
  agents,
  onEdit,
}: {
  lessonId: string;
  agents: Agent[];
  onEdit: (agents: Agent[]) => void;
}) {
  const m = useMessages();
  const { modelConnected } = useCaller();
  const [wish, setWish] = useState("");
  const asking = useAction();
  const call = useRef<AbortController>(undefined);
  useEffect(() => () => call.current?.abort(), []);
  if (!modelConnected) return null;

  const suggest = (event: FormEvent) => {
    event.preventDefault();
    asking.run(async () => {
      call.current = new AbortController();
      onEdit((await casts.suggestCast({ lessonId, wish, agents }, { signal: call.current.signal })).agents);
      setWish("");
    });
  };
  return (
    <form className="cast-wish" onSubmit={suggest} aria-busy={asking.busy}>
      <label className="field">
        {m.casts.wish}
        <input
          value={wish}
          maxLength={500}
          dir="auto"
          placeholder={m.casts.wishExample}
          onChange={(event) => setWish(event.target.value)}
        />
      </label>
      <button type="submit" className="btn small" disabled={asking.busy}>
        {asking.busy ? <Spinner /> : <Sparkles />} {wish.trim() ? m.casts.suggest : m.casts.suggestFresh}
      </button>
      <ProblemNotice problem={asking.problem} />
    </form>
  );
}
