import type { EChartsCoreOption } from "echarts/core";
import { type Chart, Chart_Kind } from "../../gen/classmesh/v1/block_pb";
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
  const longestWord = Math.max(...labels.flatMap((label) => label.split(/\s|(?=\p{sc=Han})/u).map(breadth)));
  // Every bar needs its name, so names shrink and then turn. A line may skip some.
  const nameSize = line ? fontSize : Math.min(fontSize, sideways ? band * 0.7 : band / (longestWord * 0.66));
  const turned = !line && !sideways && nameSize < fontSize * 0.65;
  const lines = Math.max(1, Math.floor(sideways ? band / (nameSize * 1.3) : 3));

  const categories = {
    type: "category",
    data: labels,
    inverse: sideways,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: muted } },
    axisLabel: {
      color: look.ink,
      fontSize: turned ? Math.min(fontSize, band * 0.7) : nameSize,
      lineHeight: nameSize * 1.2,
      rotate: turned ? 90 : 0,
      interval: line ? "auto" : 0,
      hideOverlap: true,
      width: sideways ? look.width * 0.4 : Math.max(band - 4, line || turned ? fontSize * 6 : 0),
      overflow: lines > 1 && !turned ? "break" : "truncate",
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
      left: 4,
      right: sideways && showValues ? fontSize * (0.7 * longest + 0.5) : 8,
      top: sideways ? 4 : fontSize * 1.7,
      bottom: 4,
      outerBounds: { left: 4, right: 4, top: 4, bottom: 4 },
    },
    xAxis: sideways ? values : categories,
    yAxis: sideways ? categories : values,
    series: chart.series.map((series) => ({ ...marks, label, silent: true, data: series.values })),
  };
}
