// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a block are named by their position
import { CircleHelp, Info, Lightbulb, PencilLine, Quote, TriangleAlert } from "lucide-react";
import { type CSSProperties, useContext } from "react";
import {
  type Callout,
  Callout_Tone,
  type Formula,
  type Points,
  type Table,
} from "../../gen/classmesh/v1/block_pb";
import { cardColumns } from "../arrange";
import { SurfaceContext, useTarget } from "../context";
import { Prose } from "../Prose";
import { Tex } from "../Tex";
import { breadth, type Word, word } from "../words";

export function PointsView({ id, points: { items, ordered } }: { id: string; points: Points }) {
  const target = useTarget(id);
  const List = ordered ? "ol" : "ul";
  const brief = items.every((item) => breadth(item.text) <= 50 && breadth(item.lead) <= 18);
  const lead = Math.max(0, ...items.map((item) => breadth(item.lead)));
  const style = {
    "--lead": `min(36%, ${lead * 0.8 + 1}em)`,
    "--count": items.length,
    "--across": brief && items.length === 4 ? 4 : cardColumns(items.length),
  };
  return (
    <List className="cm-points" style={style as CSSProperties} data-many={items.length > 5 || undefined}>
      {items.map(({ lead, text }, i) => (
        <li key={i} data-target={target(i)}>
          <span className="cm-marker" aria-hidden>
            {i + 1}
          </span>
          <div className="cm-point">
            {lead && (
              <p className="cm-lead">
                <Prose text={lead} />
              </p>
            )}
            {text && (
              <p>
                <Prose text={text} />
              </p>
            )}
          </div>
        </li>
      ))}
    </List>
  );
}

export function FormulaView({ id, formula: { steps } }: { id: string; formula: Formula }) {
  const target = useTarget(id);
  return (
    <ol className="cm-formula" data-noted={steps.some((step) => step.note) || undefined}>
      {steps.map(({ latex, note }, i) => (
        <li key={i} data-target={target(i)}>
          <p className="cm-equation" dir="ltr">
            <Tex latex={latex} display />
          </p>
          {note && (
            <p className="cm-note">
              <Prose text={note} />
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}

const NUMBER = /^[-+−~≈<>]?\p{Sc}?\d[\d.,\s]*%?$/u;

export function TableView({ id, table: { header, rows } }: { id: string; table: Table }) {
  const target = useTarget(id);
  const count = Math.max(header.length, ...rows.map((row) => row.cells.length));
  const columns = Array.from({ length: count }, (_, c) => {
    const cells = rows.map((row) => row.cells[c] ?? "");
    return {
      name: header[c] ?? "",
      numeric: c > 0 && cells.every((cell) => NUMBER.test(cell)),
      width: Math.min(14, Math.max(...[header[c] ?? "", ...cells].map(breadth))) + 3,
    };
  });
  // A phone shows each row of a broad table as a card.
  const broad = count > 2 && columns.reduce((sum, column) => sum + column.width, 0) > 42;
  return (
    <div className="cm-table" data-broad={broad || undefined}>
      <table>
        {header.some(Boolean) && (
          <thead>
            <tr>
              {columns.map(({ name, numeric }, c) => (
                <th key={c} scope="col" data-numeric={numeric || undefined}>
                  <Prose text={name} />
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(({ cells }, r) => (
            <tr key={r} data-target={target(r)}>
              {columns.map(({ name, numeric }, c) => (
                <td key={c} data-numeric={numeric || undefined}>
                  {broad && (
                    <span className="cm-cell-name">
                      <Prose text={name} />
                    </span>
                  )}
                  <Prose text={cells[c] ?? ""} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const TONES = new Map<Callout_Tone, { name: Word; Icon: typeof Info }>([
  [Callout_Tone.KEY_IDEA, { name: "keyIdea", Icon: Lightbulb }],
  [Callout_Tone.EXAMPLE, { name: "example", Icon: PencilLine }],
  [Callout_Tone.MISCONCEPTION, { name: "misconception", Icon: TriangleAlert }],
  [Callout_Tone.QUESTION, { name: "question", Icon: CircleHelp }],
]);

export function CalloutView({ callout: { tone, text } }: { callout: Callout }) {
  const { language } = useContext(SurfaceContext);
  const quote = tone === Callout_Tone.QUOTE;
  const { name, Icon } = TONES.get(tone) ?? { Icon: quote ? Quote : Info };
  const label = name && word(name, language);
  return (
    <div className="cm-callout" data-tone={quote ? "quote" : name} data-labelled={label ? "" : undefined}>
      <div className="cm-tone">
        <Icon aria-hidden />
        {label}
      </div>
      <p className="cm-text">
        <Prose text={text} />
      </p>
    </div>
  );
}
