import { Figure_Shape_Kind as Kind } from "../gen/classmesh/v1/block_pb";
import type { Scene } from "../gen/classmesh/v1/lesson_pb";
import { seeded } from "../slide/random";
import {
  callout,
  chart,
  code,
  type Draft,
  diagram,
  figure,
  formula,
  type Outline,
  points,
  sampled,
  slide,
  table,
  text,
} from "./build";

const WORDS = {
  en: "a of the light energy plant water **carbon** cycle *rate* measure photosynthesis electromagnetic because temperature `total` $x^2+1$ 1,250 leaf and in",
  zh: "光合作用 能量 的 植物 **二氧化碳** 水， 叶绿体 温度 测量 因为 循环。 $a^2+b^2$ 实验 和",
  ar: "الماء الطاقة في **النبات** الضوء من درجة الحرارة الكهرومغناطيسية قياس دورة $x+1$ على",
};
const ODDITIES = [
  "https://example.org/a/very/long/address/that/never/breaks/anywhere",
  "$\\frac{a+b+c+d+e+f}{\\sqrt{x^2+y^2}}$",
];
const LATEX = [
  "E=mc^2",
  "x=\\frac{-b\\pm\\sqrt{b^2-4ac}}{2a}",
  "\\ce{6CO2 + 6H2O ->[light] C6H12O6 + 6O2}",
  "\\int_0^\\infty e^{-x^2}dx=\\sum_{n=0}^{\\infty}a_n+b_1+b_2+b_3+b_4+b_5+b_6+b_7+b_8+b_9",
  "\\begin{pmatrix}1&2&3\\\\4&5&6\\\\7&8&9\\end{pmatrix}",
  "\\begin{align}y&=(x+1)(x+2)(x+3)\\\\&=x^3+6x^2+11x+6\\end{align}",
  "\\frac{\\notacommand",
];
const CODE = [
  "for item in items:",
  "    total += item.price  # keep a running sum",
  "",
  "print(f'{total}')",
  `call(${"argument, ".repeat(11)})`,
];

export interface Generated {
  scene: Scene;
  language: string;
  theme: number;
}

/** A slide such as a careless model might write. Layouts, themes and languages take turns. A board has `extra` blocks. */
export function generate(index: number, extra = 0): Generated {
  const random = seeded(`slide ${index}`);
  const language = (["en", "zh", "en", "ar", "en"] as const)[index % 5] ?? "en";
  const heavy = index % 7 < 2;
  const many = <T>(low: number, high: number, make: (i: number) => T) =>
    Array.from({ length: random.int(low, heavy ? high * 2 : high) }, (_, i) => make(i));
  const phrase = (low: number, high: number) =>
    many(low, high, () => random.pick(WORDS[language].split(" "))).join(language === "zh" ? "" : " ");
  const sentence = (high: number) =>
    `${phrase(2, high)} ${random.next() < 0.06 ? random.pick(ODDITIES) : ""}`;
  const maybe = (words: string) => (random.next() < 0.5 ? words : "");

  const list = () => {
    const leads = random.next() < 0.5;
    return points(
      many(1, 5, () => (leads ? `${phrase(1, 2)}|` : "") + sentence(12)),
      "",
      random.next() < 0.3,
    );
  };
  const makers: (() => Draft)[] = [
    list,
    list,
    list,
    () => text(sentence(40)),
    () => callout(random.int(0, 5), sentence(18)),
    () => formula(...many(1, 3, (): [string, string] => [random.pick(LATEX), maybe(phrase(2, 5))])),
    () =>
      code(random.pick(["python", "js", "", "unheard-of"]), many(2, 10, () => random.pick(CODE)).join("\n")),
    () => {
      const header = many(2, 4, () => phrase(1, 1));
      return table([header, ...many(2, 6, () => header.map(() => phrase(1, 3)))]);
    },
    () => {
      const labels = many(2, 7, (i) => (index % 2 ? phrase(1, 2) : String(1990 + i)));
      const series = many(1, 2, (): [string, number[]] => [
        phrase(1, 2),
        labels.map(() => random.int(0, 4000)),
      ]);
      return chart(random.int(1, 3), labels, series, maybe(phrase(1, 3)), maybe(phrase(1, 3)));
    },
    () => {
      const nodes = many(2, 6, () => phrase(1, 3));
      const shape = random.pick(["loop", "chain", "tangle"]);
      const edges = nodes.map((_, i): [number, number, string] => [
        i,
        shape === "tangle" ? random.int(0, nodes.length) : (i + 1) % nodes.length,
        maybe(phrase(1, 1)),
      ]);
      return diagram(nodes, shape === "chain" ? edges.slice(0, -1) : edges);
    },
    () => {
      const axes = random.next() < 0.5;
      const unit = random.pick([1, 1, 0.001, 25_000]);
      const corners = (count: number) => Array.from({ length: count * 2 }, () => random.int(-4, 6) * unit);
      const shapes = many(1, 5, (): Outline => {
        const label = random.pick(["A", "$\\theta$", "$y=\\frac{1}{x}$", phrase(1, 2), ""]);
        const kind: Kind = random.int(Kind.POINT, axes ? Kind.CURVE : Kind.CIRCLE);
        if (kind !== Kind.CURVE) return [kind, label, corners([1, 2, 2, 3, 1][kind - 1] ?? 1), 2 * unit];
        const curve = random.pick([Math.sin, Math.sqrt, (x: number) => 1 / x]);
        return [kind, label, sampled(curve, -4, 4).map((value) => value * unit)];
      });
      return figure(axes, shapes);
    },
  ];
  const blocks = Array.from({ length: random.int(1, heavy ? 4 : 3) + extra }, () => ({
    ...random.pick(makers)(),
    heading: maybe(maybe(phrase(1, 4))),
  }));
  const scene = slide((index % 8) + 1, phrase(2, 8), blocks, maybe(phrase(3, 12)), random.int(1, 9));
  return { scene, language, theme: (Math.floor(index / 8) % 6) + 1 };
}
