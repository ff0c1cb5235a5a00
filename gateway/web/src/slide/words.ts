const ENGLISH = {
  keyIdea: "Key idea",
  example: "Example",
  misconception: "Common mistake",
  question: "Think about it",
  quiz: "Quiz",
  points: "This list could not be shown.",
  text: "This text could not be shown.",
  formula: "This formula could not be shown.",
  table: "This table could not be shown.",
  chart: "This chart could not be shown.",
  diagram: "This diagram could not be shown.",
  code: "This code could not be shown.",
  callout: "This note could not be shown.",
  figure: "This figure could not be shown.",
  video: "This video could not be shown.",
  unknown: "This part could not be shown.",
};
export type Word = keyof typeof ENGLISH;

const CHINESE: Record<Word, string> = {
  keyIdea: "要点",
  example: "例子",
  misconception: "常见误区",
  question: "想一想",
  quiz: "小测验",
  points: "此列表无法显示。",
  text: "此文字无法显示。",
  formula: "此公式无法显示。",
  table: "此表格无法显示。",
  chart: "此图表无法显示。",
  diagram: "此示意图无法显示。",
  code: "此代码无法显示。",
  callout: "此提示无法显示。",
  figure: "此图形无法显示。",
  video: "此视频无法显示。",
  unknown: "此部分无法显示。",
};
const RIGHT_TO_LEFT = new Set(["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"]);

function primary(language: string): string {
  return language.toLowerCase().split(/[-_]/)[0] ?? "";
}

/** A fixed word in the lesson's language, or undefined where we have none. */
export function word(name: Word, language: string): string | undefined {
  if (primary(language) === "zh") return CHINESE[name];
  return primary(language) === "en" ? ENGLISH[name] : undefined;
}

export function directionOf(language: string): "ltr" | "rtl" {
  return RIGHT_TO_LEFT.has(primary(language)) ? "rtl" : "ltr";
}

/** Roughly how many Latin letters would take the same room. */
export function breadth(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uffef]/g)?.length ?? 0);
}
