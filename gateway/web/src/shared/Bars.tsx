import { Check } from "lucide-react";
import type { Results_Tally } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";

export function Bars({ tally: { prompt, options, counts, right, total } }: { tally: Results_Tally }) {
  const m = useMessages().shared.results;
  return (
    <section className="tally" data-keyed={right.length > 0}>
      <h3 dir="auto">
        <Prose text={prompt} />
      </h3>
      <ul className="plain-list">
        {[...options.entries()].map(([at, option]) => (
          <li key={at} data-right={right.includes(at)}>
            <span className="tally-bar" style={{ width: `${(100 * (counts[at] ?? 0)) / (total || 1)}%` }} />
            {right.includes(at) && <Check role="img" aria-label={m.right} />}
            <span className="tally-option" dir="auto">
              <Prose text={option} />
            </span>
            <strong>{counts[at]}</strong>
          </li>
        ))}
      </ul>
      <p className="tally-total">{m.total(total)}</p>
    </section>
  );
}
