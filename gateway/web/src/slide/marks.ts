import { type KeyboardEvent, type MouseEvent, type RefObject, useEffect, useLayoutEffect } from "react";
import { findTarget, laserPoint, light } from "./pointing";
import "./styles/pointing.css";
import "./styles/marks.css";

/** Each names targets: "title", a block such as "b2", or a part such as "b2.3". */
export interface Marks {
  spotlight?: string;
  laser?: string;
  highlights?: readonly string[];
  /** Not yet revealed. They keep their space. */
  hidden?: readonly string[];
  selected?: string;
  /** Makes targets selectable. It gets "" when the selection is taken back. */
  onSelect?: (target: string) => void;
}

const targetsIn = (frame: Element) => [...frame.querySelectorAll<HTMLElement>("[data-target]")];
const targetOf = (event: { target: EventTarget }) =>
  (event.target as Element).closest<HTMLElement>("[data-target]");

function mark(frame: HTMLElement, { highlights = [], hidden = [], selected, onSelect }: Marks) {
  const marked = highlights.map((name) => findTarget(frame, name));
  for (const target of targetsIn(frame)) {
    const name = target.dataset.target ?? "";
    target.toggleAttribute("data-marked", marked.includes(target));
    target.toggleAttribute("data-hidden", hidden.includes(name));
    target.ariaCurrent = name === selected ? "true" : null;
    // Tab stops at blocks, and the arrows go on to their parts.
    if (onSelect) target.tabIndex = name.includes(".") ? -1 : 0;
    else target.removeAttribute("tabindex");
  }
  // An arrow waits for both of its ends.
  for (const link of frame.querySelectorAll<HTMLElement>("[data-from]")) {
    const ends = [link.dataset.from, link.dataset.to];
    link.toggleAttribute(
      "data-hidden",
      hidden.some((name) => ends.includes(name)),
    );
  }
}

/** Shows marks on a frame's targets, again whenever `drawn` changes. Returns the frame's props for selecting. */
export function useMarks(
  frameRef: RefObject<HTMLElement | null>,
  dotRef: RefObject<HTMLElement | null>,
  marks: Marks,
  drawn: unknown,
) {
  const { spotlight, laser, highlights, hidden, selected, onSelect } = marks;

  useLayoutEffect(() => {
    if (frameRef.current) mark(frameRef.current, marks);
  }, [highlights?.join(), hidden?.join(), selected, !onSelect, drawn]);

  useEffect(() => {
    const [frame, dot] = [frameRef.current, dotRef.current];
    if (!frame || !dot) return;
    const pointed = findTarget(frame, laser);
    light(frame, findTarget(frame, spotlight), pointed);
    dot.toggleAttribute("data-on", Boolean(pointed));
    if (!pointed) return;
    // A frame later, diagrams have settled into the room that fitting gave them.
    const request = requestAnimationFrame(() => {
      const { x, y } = laserPoint(frame, pointed);
      dot.style.translate = `${x}px ${y}px`;
    });
    return () => cancelAnimationFrame(request);
  }, [spotlight, laser, drawn]);

  if (!onSelect) return {};
  const toggle = (name = "") => onSelect(name === selected ? "" : name);
  return {
    "data-selectable": "",
    onClick(event: MouseEvent) {
      // Dragging over words to copy them, or working a film's controls, selects nothing.
      if (getSelection()?.type === "Range" || event.target instanceof HTMLVideoElement) return;
      const target = targetOf(event);
      if (target || selected) toggle(target?.dataset.target);
    },
    onKeyDown(event: KeyboardEvent) {
      const target = targetOf(event);
      if (!target || target !== event.target) return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        const shown = targetsIn(event.currentTarget).filter((other) => !other.closest("[data-hidden]"));
        shown[shown.indexOf(target) + step]?.focus();
      } else if (event.key === "Enter") toggle(target.dataset.target);
      else if (event.key === "Escape" && selected) onSelect("");
      else return;
      event.preventDefault();
    },
  };
}
