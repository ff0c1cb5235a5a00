// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a block are named by their position
import { type CSSProperties, useContext, useEffect, useRef } from "react";
import { type Chart, Chart_Kind } from "../../gen/classmesh/v1/block_pb";
import { SurfaceContext } from "../context";
import { lazyLibrary, useArrivals, useLibrary } from "../lazy";
import { plainText } from "../markup";
import { Prose } from "../Prose";
import { useSize } from "../useSize";
import { formatValue, isPie, isSideways } from "./chartOption";

const plotter = lazyLibrary(() => import("./plot"));
const colour = (index: number) => `var(--s-c${(index % 8) + 1})`;

/** Legends and axis titles are ordinary text around the plot, so they wrap and can hold formulas. */
export function ChartView({ chart }: { chart: Chart }) {
  const { thumbnail } = useContext(SurfaceContext);
  const [first] = chart.series;
  if (!first?.values.length || !chart.labels.length) throw new Error("The chart has no data");
  const pie = isPie(chart);
  const sideways = !pie && isSideways(chart);
  const total = first.values.reduce((sum, value) => sum + value, 0);
  const names = pie ? chart.labels : chart.series.length > 1 ? chart.series.map((series) => series.name) : [];
  const valueTitle = chart.yTitle || (chart.series.length === 1 ? first.name : "");
  const [above, below] = pie
    ? [valueTitle, ""]
    : sideways
      ? [chart.xTitle, valueTitle]
      : [valueTitle, chart.xTitle];
  const rows = sideways ? chart.labels.length * Math.max(1, chart.series.length * 0.55) : 0;

  return (
    <figure className="cm-chart" data-pie={pie || undefined} style={{ "--rows": rows } as CSSProperties}>
      <div className="cm-chart-key">
        {above && (
          <p className="cm-axis">
            <Prose text={above} />
          </p>
        )}
        <ul className="cm-legend">
          {names.map((name, i) => (
            <li key={i}>
              <i style={{ background: colour(i) }} />
              <p>
                <Prose text={name} />
              </p>
              {pie && <b>{Number((((first.values[i] ?? 0) / total) * 100).toFixed(1))}%</b>}
            </li>
          ))}
        </ul>
      </div>
      <div className="cm-plot" dir="ltr" aria-hidden>
        {thumbnail ? <Sketch chart={chart} /> : <Plot chart={chart} />}
      </div>
      {below && (
        <p className="cm-axis">
          <Prose text={below} />
        </p>
      )}
      {!thumbnail && <figcaption className="cm-unseen">{describe(chart)}</figcaption>}
    </figure>
  );
}

function describe({ series, labels }: Chart): string {
  const sentences = series.map(({ name, values }) => {
    const pairs = values.map((value, i) => `${plainText(labels[i] ?? "")}: ${formatValue(value)}`);
    return `${name ? `${plainText(name)}. ` : ""}${pairs.join("; ")}.`;
  });
  return sentences.join(" ");
}

function Plot({ chart }: { chart: Chart }) {
  const ref = useRef<HTMLDivElement>(null);
  const { theme } = useContext(SurfaceContext);
  const library = useLibrary(plotter);
  const size = useSize(ref);
  const arrivals = useArrivals();
  useEffect(() => {
    if (library instanceof Error) throw library;
    if (library && ref.current && size.width) return library.plot(chart, ref.current);
  }, [library, chart, size, theme, arrivals]);
  return <div ref={ref} className="cm-fill" data-pending={library ? undefined : ""} />;
}

/** The chart's outline, which spares a page of thumbnails the charting library. */
function Sketch({ chart }: { chart: Chart }) {
  const values = chart.series[0]?.values ?? [];
  if (isPie(chart)) {
    const total = values.reduce((sum, value) => sum + value, 0);
    const before = (count: number) => values.slice(0, count).reduce((sum, value) => sum + value, 0);
    return (
      <svg className="cm-fill" viewBox="-50 -50 100 100" aria-hidden="true" fill="none" strokeWidth="22">
        {values.map((value, i) => (
          <circle
            key={i}
            r="37"
            pathLength={total}
            stroke={colour(i)}
            strokeDasharray={`${value} ${total}`}
            strokeDashoffset={-before(i)}
            transform="rotate(-90)"
          />
        ))}
      </svg>
    );
  }
  const all = [0, ...chart.series.flatMap((series) => series.values)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const y = (value: number) => 96 - ((value - low) / (high - low || 1)) * 90;
  const band = 100 / values.length;
  const bar = (band * 0.7) / chart.series.length;
  return (
    <svg className="cm-fill" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true" fill="none">
      {chart.series.map((series, s) =>
        chart.kind === Chart_Kind.LINE ? (
          <polyline
            key={s}
            points={series.values.map((v, i) => `${(i + 0.5) * band},${y(v)}`).join(" ")}
            stroke={colour(s)}
            strokeWidth="10"
            vectorEffect="non-scaling-stroke"
          />
        ) : (
          <path
            key={s}
            d={series.values
              .map((v, i) => `M${(i + 0.15) * band + (s + 0.5) * bar} ${y(0)}V${y(v)}`)
              .join("")}
            stroke={colour(s)}
            strokeWidth={bar * 0.9}
          />
        ),
      )}
    </svg>
  );
}
