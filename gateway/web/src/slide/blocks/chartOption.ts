import type { EChartsCoreOption } from "echarts/core";
import { type Chart, Chart_Kind } from "../../gen/classmesh/v1/block_pb";
import { largestFitting } from "../fit";
import { plainText } from "../markup";
import type { Size } from "../useSize";
import { breadth } from "../words";

export interface ChartLook extends Size {
  colours: string[];
  ink: string;
  muted: string;
  line: string;
  paper: string;
  fontFamily: string;
  fontSize: number;
}

/** A pie shows one series of shares. Other data is shown as bars, so that no value is dropped. */
export function isPie({ kind, series }: Chart): boolean {
  const values = series[0]?.values ?? [];
  return (
    kind === Chart_Kind.PIE && series.length === 1 && values.every((v) => v >= 0) && values.some((v) => v > 0)
  );
}

/** Bars lie on their side when their labels are too long to stand under them. */
export function isSideways(chart: Chart): boolean {
  const longest = Math.max(...chart.labels.map((label) => breadth(plainText(label))));
  return chart.kind !== Chart_Kind.LINE && longest > 9 && longest * chart.labels.length > 56;
}

const PLAIN = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 });

export function formatValue(value: number): string {
  const size = Math.abs(value);
  return size >= 1e10 || (size > 0 && size < 1e-4)
    ? Number(value.toPrecision(4)).toExponential()
    : PLAIN.format(value);
}

// The width of an average letter, in ems, with some to spare.
const LETTER = 0.62;

/** ECharts' own wrapping cuts Arabic words in two, so lines are broken here. */
function wrap(label: string, letters: number): string[] {
  const lines = [""];
  for (const word of label.split(/(?<=\s)|(?=\p{sc=Han})/u)) {
    const last = lines.pop() ?? "";
    if (last && breadth(last + word.trimEnd()) > letters) lines.push(last.trimEnd(), word);
    else lines.push(last + word);
  }
  return lines;
}

/** Wraps and shrinks the names of categories until each fits its room, or turns them if that reads better. */
function fitNames(labels: string[], room: Size, largest: number, mayTurn: boolean) {
  const within = ({ width, height }: Size) => {
    const wrapped = (size: number) => labels.map((label) => wrap(label, width / (size * LETTER)));
    const fits = (size: number) =>
      wrapped(size).every(
        (lines) =>
          lines.length * size * 1.3 <= height &&
          lines.every((line) => breadth(line) * size * LETTER <= width),
      );
    const fontSize = largestFitting(4, Math.floor(largest), fits);
    return {
      texts: wrapped(fontSize).map((lines) => lines.join("\n")),
      style: { fontSize, lineHeight: fontSize * 1.2, rotate: 0 },
    };
  };
  const level = within(room);
  const turned = within({ width: room.height, height: room.width });
  if (!mayTurn || turned.style.fontSize < level.style.fontSize * 1.5) return level;
  return { ...turned, style: { ...turned.style, rotate: 90 } };
}

export function chartOption(chart: Chart, look: ChartLook): EChartsCoreOption {
  const { fontFamily, fontSize, muted } = look;
  const labels = chart.labels.map(plainText);
  const base = { animation: false, color: look.colours, textStyle: { fontFamily, fontSize } };
  if (isPie(chart)) {
    const itemStyle = { borderColor: look.paper, borderWidth: 3, borderRadius: 6 };
    const data = chart.series[0]?.values.slice(0, labels.length);
    const pie = { type: "pie", radius: ["52%", "96%"], label: { show: false }, silent: true, itemStyle };
    return {
      ...base,
      series: [{ ...pie, colorBy: "data", data: data?.map((value, i) => ({ value, name: String(i) })) }],
    };
  }

  const sideways = isSideways(chart);
  const line = chart.kind === Chart_Kind.LINE;
  const band = (sideways ? look.height : look.width - fontSize * 4) / labels.length;
  const longest = Math.max(
    ...chart.series.flatMap((series) => series.values.map((v) => formatValue(v).length)),
  );
  const valueRoom = sideways ? fontSize * 1.3 : fontSize * 0.7 * longest;
  const showValues = (band * 0.75) / chart.series.length > valueRoom && (!line || chart.series.length === 1);
  const room = sideways
    ? { width: look.width * 0.42, height: band }
    : { width: band, height: look.height * 0.35 };
  // A line may skip some names, but every bar needs its own.
  if (line) room.width = Math.max(band, fontSize * 7);
  const names = fitNames(labels, room, fontSize, !sideways && !line);

  // A name that is wider than its band hangs over the ends of the axis.
  const widest =
    Math.max(...names.texts.flatMap((text) => text.split("\n").map(breadth))) * fontSize * LETTER;
  const overhang = line ? Math.max(0, Math.min(widest, room.width) - band * 0.7) / 2 : 0;

  const categories = {
    type: "category",
    data: names.texts,
    inverse: sideways,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: muted } },
    axisLabel: {
      color: look.ink,
      ...names.style,
      interval: line ? "auto" : 0,
      hideOverlap: true,
    },
  };
  const values = {
    type: "value",
    scale: line,
    splitNumber: sideways ? 3 : 4,
    axisLabel: { color: muted, fontSize: fontSize * 0.9, formatter: formatValue, hideOverlap: true },
    splitLine: { lineStyle: { color: look.line } },
  };
  const label = {
    show: showValues,
    position: sideways ? "right" : "top",
    color: look.ink,
    fontSize,
    fontWeight: 600,
    formatter: ({ value }: { value: number }) => formatValue(value),
  };
  const marks = line
    ? {
        type: "line",
        symbol: "circle",
        symbolSize: fontSize * 0.55,
        lineStyle: { width: fontSize * 0.2 },
        areaStyle: chart.series.length === 1 ? { opacity: 0.12, origin: "start" } : undefined,
      }
    : {
        type: "bar",
        barMaxWidth: fontSize * 5,
        itemStyle: { borderRadius: sideways ? [0, 6, 6, 0] : [6, 6, 0, 0] },
      };
  return {
    ...base,
    grid: {
      left: sideways ? (widest * names.style.fontSize) / fontSize + 12 : 4 + overhang,
      right: sideways && showValues ? fontSize * (0.7 * longest + 0.5) : 8 + overhang,
      top: sideways ? 4 : fontSize * 1.7,
      bottom: 4,
      outerBounds: { left: 4, right: 4, top: 4, bottom: 4 },
    },
    xAxis: sideways ? values : categories,
    yAxis: sideways ? categories : values,
    series: chart.series.map((series) => ({ ...marks, label, silent: true, data: series.values })),
  };
}
