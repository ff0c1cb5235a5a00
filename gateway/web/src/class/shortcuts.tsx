import { useEffect, useEffectEvent } from "react";
import { useMessages } from "../i18n";
import { TALK_KEY } from "../listen/useTalkButton";
import { Dialog } from "../ui/Dialog";
import { useClass } from "./context";
import { SPEEDS, speed } from "./session";

// Presentation remotes send Page Up and Page Down.
const KEYS = {
  play: [" ", "k"],
  back: ["ArrowLeft"],
  on: ["ArrowRight"],
  previous: ["PageUp", "p"],
  next: ["PageDown", "n"],
  slower: ["-"],
  faster: ["+", "="],
  ask: ["q", "/"],
  mute: ["m"],
  board: ["b"],
  panel: ["t"],
  fullscreen: ["f"],
  help: ["?"],
};
type Command = keyof typeof KEYS;
const COMMANDS = Object.keys(KEYS) as Command[];
/** The host has the others. */
const FOR_EVERYONE: Command[] = ["ask", "mute", "board", "panel", "fullscreen", "help"];
const CAPS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "Page Up",
  PageDown: "Page Down",
};

/** After a click with the mouse, Space should pause the class and not press that button again. */
function releaseButton(event: MouseEvent): void {
  const focused = document.activeElement;
  if (event.detail > 0 && focused instanceof HTMLButtonElement && !focused.closest("dialog")) focused.blur();
}

export function useShortcuts(
  page: Record<"ask" | "board" | "panel" | "fullscreen" | "help", () => void>,
): void {
  const { session, view } = useClass();
  const { leader, muted } = session;
  const shiftSpeed = (by: number) =>
    leader && speed.set(SPEEDS[SPEEDS.indexOf(speed.get()) + by] ?? speed.get());
  const commands: Record<Command, () => void> = {
    ...page,
    play: () => session.toggle(),
    back: () => leader?.skip(-1),
    on: () => leader?.skip(1),
    previous: () => leader?.seek(view.position.sceneNumber - 1),
    next: () => leader?.seek(view.position.sceneNumber + 1),
    slower: () => shiftSpeed(-1),
    faster: () => shiftSpeed(1),
    mute: () => muted.set(!muted.get()),
  };
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const target = event.target as Element;
    if (target.closest("input, textarea, select, dialog")) return;
    // Space presses a focused button, and a quiz scrolls by keyboard.
    if (event.key === " " && target.closest("button")) return;
    if (event.key.startsWith("Page") && target.closest(".sheet")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = COMMANDS.find((name) => KEYS[name].includes(key));
    if (!command) return;
    event.preventDefault();
    commands[command]();
  });
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("keydown", (event) => press(event), { signal: stop.signal });
    addEventListener("click", releaseButton, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}

export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  const m = useMessages();
  const { leader } = useClass().session;
  return (
    <Dialog title={m.keys.title} onClose={onClose}>
      <dl className="shortcuts">
        {(leader ? COMMANDS : FOR_EVERYONE).map((name) => (
          <div key={name}>
            <dt>{m.keys[name]}</dt>
            <dd>
              {KEYS[name].map((key) => (
                <kbd key={key}>{key === " " ? m.keys.space : (CAPS[key] ?? key.toUpperCase())}</kbd>
              ))}
            </dd>
          </div>
        ))}
        <div>
          <dt>{m.listen.talk}</dt>
          <dd>
            <kbd>{TALK_KEY.toUpperCase()}</kbd>
          </dd>
        </div>
      </dl>
    </Dialog>
  );
}
