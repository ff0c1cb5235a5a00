import { BarChart, LineChart, PieChart } from "echarts/charts";
import { GridComponent } from "echarts/components";
import { init, use as register } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import type { Chart } from "../../gen/classmesh/v1/block_pb";
import { chartOption } from "./chartOption";

register([BarChart, LineChart, PieChart, GridComponent, SVGRenderer]);

/** Draws a chart at the element's size, in its theme. Returns a function that removes it. */
export function plot(chart: Chart, element: HTMLElement): () => void {
  const style = getComputedStyle(element);
  const colour = (name: string) => style.getPropertyValue(`--s-${name}`).trim();
  const size = { width: element.clientWidth, height: element.clientHeight };
  const option = chartOption(chart, {
    ...size,
    colours: [1, 2, 3, 4, 5, 6, 7, 8].map((n) => colour(`c${n}`)),
    ink: colour("ink"),
    muted: colour("muted"),
    line: colour("line"),
    paper: colour("paper"),
    fontFamily: style.fontFamily,
    fontSize: Number.parseFloat(style.fontSize),
  });
  const instance = init(element, null, { renderer: "svg", ...size });
  instance.setOption(option);
  return () => instance.dispose();
}
