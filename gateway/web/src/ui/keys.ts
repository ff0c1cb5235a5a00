import type { KeyboardEvent } from "react";

/** Safari ends a composition before it reports the Enter that confirmed it, and marks that key only by 229. */
function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** Enter submits the field's form. Shift+Enter, and an Enter that confirms IME input, do not. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement | HTMLInputElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  if (!isComposing(event)) event.currentTarget.form?.requestSubmit();
}
