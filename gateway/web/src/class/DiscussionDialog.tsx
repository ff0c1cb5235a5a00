import { type FormEvent, useEffect, useState } from "react";
import { useAction } from "../api/hooks";
import { Face } from "../faces/Face";
import { type Agent, Agent_Role } from "../gen/classmesh/v1/agent_pb";
import { Discussion_Kind } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { submitOnEnter } from "../ui/keys";
import { Notice, ProblemNotice, Spinner } from "../ui/states";
import { useClass } from "./context";
import type { Host } from "./host";

const PLACES = ["for", "against", "moderator", "out"] as const;
type Places = Record<string, (typeof PLACES)[number]>;

const having = (cast: Agent[], role: Agent_Role) =>
  (cast.find((agent) => agent.role === role) ?? cast[0])?.id;

function sharedOut(cast: Agent[]): Places {
  const moderator = having(cast, Agent_Role.MODERATOR) ?? "";
  const others = cast.filter(({ id }) => id !== moderator).reverse();
  return Object.fromEntries([[moderator, "moderator"], ...others.map(({ id }, n) => [id, PLACES[n % 2]])]);
}

export function DiscussionDialog({ host, onClose }: { host: Host; onClose: () => void }) {
  const m = useMessages();
  const { lesson, agentOf } = useClass();
  const { cast } = lesson;
  const [debate, setDebate] = useState(false);
  const [topic, setTopic] = useState("");
  const [opener, setOpener] = useState(having(cast, Agent_Role.STUDENT));
  const [places, setPlaces] = useState(() => sharedOut(cast));
  const [rounds, setRounds] = useState(2);
  const starting = useAction();
  useEffect(() => {
    host.player.suspend();
    return () => host.player.resume();
  }, [host]);

  const at = (place: string) => cast.filter(({ id }) => places[id] === place).map(({ id }) => id);
  const [moderator] = at("moderator");
  const sided = !debate || (!!moderator && at("for").length > 0 && at("against").length > 0);
  const ready = topic.trim() !== "" && sided && !starting.busy;
  const seat = (id: string, place: Places[string]) => {
    // There is one moderator, so the two change places.
    const swapped = place === "moderator" && moderator ? { [moderator]: places[id] ?? "out" } : {};
    setPlaces({ ...places, ...swapped, [id]: place });
  };
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!ready) return;
    const sides = { openerId: moderator, forAgentIds: at("for"), againstAgentIds: at("against"), rounds };
    const plan = debate ? { kind: Discussion_Kind.DEBATE, topic, ...sides } : { topic, openerId: opener };
    if (await starting.run((id) => host.startDiscussion(plan, id), JSON.stringify(plan))) onClose();
  };

  return (
    <Dialog title={m.live.discuss} onClose={onClose}>
      <form onSubmit={submit}>
        <label className="field">
          {debate ? m.live.motion : m.live.topic}
          <input
            dir="auto"
            maxLength={500}
            placeholder={debate ? m.live.motionHint : m.live.topicHint}
            value={topic}
            onChange={(event) => setTopic(event.target.value)}
            onKeyDown={submitOnEnter}
          />
        </label>
        <div className="field-pair">
          {[false, true].map((each) => (
            <label key={String(each)} className="choice">
              <input type="radio" name="kind" checked={debate === each} onChange={() => setDebate(each)} />
              {each ? m.live.debate : m.live.discussion}
            </label>
          ))}
        </div>
        {debate ? (
          <>
            <fieldset className="seating" aria-label={m.live.sides}>
              {cast.map((agent) => (
                <label key={agent.id} className="field">
                  <Face agent={agent} size={36} />
                  <span>{agent.name}</span>
                  <select
                    aria-label={agent.name}
                    value={places[agent.id]}
                    onChange={(event) => seat(agent.id, event.target.value as Places[string])}
                  >
                    {PLACES.map((place) => (
                      <option key={place} value={place}>
                        {m.live.places[place]}
                      </option>
                    ))}
                  </select>
                </label>
              ))}
            </fieldset>
            <label className="field">
              {m.live.rounds}
              <select value={rounds} onChange={(event) => setRounds(Number(event.target.value))}>
                {Array.from({ length: 10 }, (_, n) => n + 1).map((count) => (
                  <option key={count}>{count}</option>
                ))}
              </select>
            </label>
          </>
        ) : (
          <label className="field">
            {m.live.opener}
            <select value={opener} onChange={(event) => setOpener(event.target.value)}>
              {cast.map(({ id }) => (
                <option key={id} value={id}>
                  {agentOf(id)?.name}
                </option>
              ))}
            </select>
          </label>
        )}
        {!sided && <Notice tone="warn">{m.live.needSides}</Notice>}
        <ProblemNotice problem={starting.problem} />
        <div className="btn-row end">
          <button type="button" className="btn" onClick={onClose}>
            {m.app.cancel}
          </button>
          <button type="submit" className="btn primary" disabled={!ready}>
            {starting.busy && <Spinner />} {m.live.start}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
