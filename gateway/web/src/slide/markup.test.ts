import { expect, test } from "vitest";
import { parseProse, plainText, type Span } from "./markup";
import { seeded } from "./random";

function outline(spans: Span[]): string {
  const one = (span: Span) => {
    if ("children" in span) return `${span.kind}[${outline(span.children)}]`;
    return span.kind === "text" ? span.text : `${span.kind}[${span.text}]`;
  };
  return spans.map(one).join("");
}

test.each([
  ["a **b** *c* `d*e*`", "a bold[b] italic[c] code[d*e*]"],
  ["**光****水**", "bold[光水]"],
  ["***both***", "bold[italic[both]]"],
  ["**a *b***", "bold[a italic[b]]"],
  ["*a **b** c*", "italic[a bold[b] c]"],
  ["**area $a*b*c$**", "bold[area math[a*b*c]]"],
  ["这是**“斜边”**的长", "这是bold[“斜边”]的长"],
  ["**注意：**不要", "bold[注意：]不要"],
  ["**photo**synthesis and un**fair**", "bold[photo]synthesis and unbold[fair]"],
  ["\\( x^2 \\), $$ y $$ and \\[z\\]", "math[x^2], math[y] and math[z]"],
  ["pay $5, then $x$ more", "pay $5, then math[x] more"],
  ["$\\$5 + x$ and \\$3", "math[\\$5 + x] and $3"],
])("reads %s", (text, expected) => {
  expect(outline(parseProse(text))).toBe(expected);
});

test.each([
  "$5 and $10",
  "$5-$10",
  "from $ 5 to 6$",
  "2*3*4",
  "2 * 3 * 4",
  "2**8 or 3**2",
  "**open",
  "____",
  "<b>x</b>",
])("leaves %s as it is", (text) => {
  expect(outline(parseProse(text))).toBe(text);
});

test.each([
  ["**$\\ce{2CO2}$**", "2CO₂"],
  ["$10^{-3}\\text{m}^2$", "10⁻³m²"],
  ["$\\frac{\\pi}{2}$ is $90^\\circ$", "π/2 is 90°"],
  ["$\\sqrt{x^2}$", "\\sqrt{x^2}"],
])("labels a chart with %s", (text, expected) => {
  expect(plainText(text)).toBe(expected);
});

test("never loses or reorders a letter", () => {
  const random = seeded("markup");
  const pieces = ["*", "**", "***", "$", "$$", "`", "\\(", "\\)", " ", "a", "b", "7", "光"];
  const letters = (text: string) => text.replace(/[^ab7光]/g, "");
  for (let round = 0; round < 2000; round++) {
    const text = Array.from({ length: random.int(0, 30) }, () => random.pick(pieces)).join("");
    expect(letters(plainText(text))).toBe(letters(text));
  }
});
