import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { useMessages } from "../i18n";
import { IconButton } from "./IconButton";

/** A modal that is open while it is mounted. The browser traps the focus and handles Escape. */
export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }) {
  const m = useMessages();
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={ref} className="dialog" aria-labelledby={titleId} onClose={props.onClose} closedby="any">
      <h2 id={titleId}>{props.title}</h2>
      {props.children}
      <IconButton className="dialog-close" label={m.app.close} onClick={props.onClose}>
        <X />
      </IconButton>
    </dialog>
  );
}
