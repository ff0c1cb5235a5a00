import type { Problem } from "../gen/classmesh/v1/common_pb";
import { preference } from "../ui/saved";
import { useStore } from "../ui/store";
import { en, type Messages } from "./en";
import { zh } from "./zh";

export type { Messages };

/** To add a language, write its catalogue and name it here. The compiler finds any message that it lacks. */
export const catalogues = { en, zh } satisfies Record<string, Messages>;
export type Locale = keyof typeof catalogues;

const preferred = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((tag) => tag in catalogues);
export const locale = preference<Locale>("locale", (preferred ?? "en") as Locale);

const applyLocale = () => document.documentElement.setAttribute("lang", locale.get());
locale.subscribe(applyLocale);
applyLocale();

export function useMessages(): Messages {
  return catalogues[useStore(locale)] ?? en;
}

export function explain(m: Messages, problem: Problem): string {
  return m.reasons[problem.reason] ?? (problem.message || m.app.failed);
}
