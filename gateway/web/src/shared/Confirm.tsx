import type { FormEvent, ReactNode } from "react";
import { useAction } from "../api/hooks";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { ProblemNotice } from "../ui/states";

interface Props {
  title: string;
  yes: string;
  work: (requestId: string) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, yes, work, onClose, children }: Props) {
  const m = useMessages();
  const action = useAction();
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (await action.run(work, title)) onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        <p>{children}</p>
        <ProblemNotice problem={action.problem} />
        <div className="btn-row end">
          <button type="button" className="btn" onClick={onClose}>
            {m.shared.host.cancel}
          </button>
          <button type="submit" className="btn danger" disabled={action.busy}>
            {yes}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
