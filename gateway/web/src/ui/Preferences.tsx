import { Languages, Moon, Sun } from "lucide-react";
import { catalogues, type Locale, locale, useMessages } from "../i18n";
import { IconButton } from "./IconButton";
import { useMedia } from "./media";
import { preference } from "./saved";
import { useStore } from "./store";

const scheme = preference<"system" | "light" | "dark">("scheme", "system");
const applyScheme = () => document.documentElement.setAttribute("data-scheme", scheme.get());
scheme.subscribe(applyScheme);
applyScheme();

export function SchemeButton() {
  const m = useMessages();
  const systemDark = useMedia("(prefers-color-scheme: dark)");
  const chosen = useStore(scheme);
  const dark = chosen === "system" ? systemDark : chosen === "dark";
  // Switching back to what the system has means following the system again.
  const toggle = () => scheme.set(dark !== systemDark ? "system" : dark ? "light" : "dark");
  return (
    <IconButton label={dark ? m.app.light : m.app.dark} onClick={toggle}>
      {dark ? <Sun /> : <Moon />}
    </IconButton>
  );
}

export function LanguageMenu() {
  const m = useMessages();
  return (
    <label className="icon-btn icon-select" title={m.app.language}>
      <Languages />
      <select
        aria-label={m.app.language}
        value={useStore(locale)}
        onChange={(event) => locale.set(event.target.value as Locale)}
      >
        {Object.entries(catalogues).map(([tag, catalogue]) => (
          <option key={tag} value={tag} lang={tag}>
            {catalogue.name}
          </option>
        ))}
      </select>
    </label>
  );
}
