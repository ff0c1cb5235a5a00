import { type ComponentProps, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Listener } from "./listener";

export const TALK_KEY = "v";
// A shorter press is a tap, which leaves the microphone on until the next.
const TAP_MS = 350;

/** Hold to talk, or tap to start and tap to send: by pointer, by the button's own keys, or by TALK_KEY. */
export function useTalkButton(listener: Listener, press: () => void) {
  const downAt = useRef<number>(undefined);
  const [tapped, setTapped] = useState(false);
  const down = (at: number) => {
    if (listener.view.get().held) return listener.release();
    downAt.current = at;
    setTapped(false);
    press();
  };
  const up = (at: number) => {
    if (downAt.current === undefined) return;
    if (at - downAt.current < TAP_MS) setTapped(true);
    else listener.release();
    downAt.current = undefined;
  };

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // The key's place also counts, for keyboards that have no such letter.
    const ours = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === TALK_KEY : event.code === "KeyV";
    if (event.type === "keyup") return ours && up(event.timeStamp);
    if (event.key === "Escape") return listener.cancel();
    if (!ours || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(event.target as Element).closest("input, textarea, select, dialog")) down(event.timeStamp);
  });
  // A key that is let go in another window sends no event here.
  const onBlur = useEffectEvent(() => up(Number.POSITIVE_INFINITY));
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["keydown", "keyup"] as const) {
      addEventListener(type, (event) => onKey(event), { signal: stop.signal });
    }
    addEventListener("blur", () => onBlur(), { signal: stop.signal });
    return () => stop.abort();
  }, []);

  const handlers: ComponentProps<"button"> = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      down(event.timeStamp);
    },
    onPointerUp: (event) => up(event.timeStamp),
    onPointerCancel: (event) => up(event.timeStamp),
    // A long touch would open a menu.
    onContextMenu: (event) => event.preventDefault(),
    onClick(event) {
      // Enter, Space and screen readers click without a pointer.
      if (event.detail !== 0) return;
      down(event.timeStamp);
      up(event.timeStamp);
    },
  };
  return { handlers, tapped };
}
