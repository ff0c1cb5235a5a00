import { CircleAlert, CircleCheck, Info, LoaderCircle, RotateCcw, X } from "lucide-react";
import type { ReactNode } from "react";
import { guestOf } from "../api/clients";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { explain, useMessages } from "../i18n";

export function Spinner() {
  return <LoaderCircle className="spinner" aria-hidden />;
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label={useMessages().app.loading}>
      <Spinner />
    </div>
  );
}

export function Blank(props: { icon?: ReactNode; title: string; text?: string; children?: ReactNode }) {
  return (
    <div className="blank">
      {props.icon && <div className="blank-icon">{props.icon}</div>}
      <h2>{props.title}</h2>
      {props.text && <p>{props.text}</p>}
      {props.children && <div className="btn-row">{props.children}</div>}
    </div>
  );
}

/** Stands in for a page that could not be loaded. */
export function Failure({ problem, onRetry }: { problem: Problem; onRetry?: () => void }) {
  const m = useMessages();
  return (
    <div role="alert">
      <Blank icon={<CircleAlert />} title={m.app.failed} text={explain(m, problem)}>
        {onRetry && (
          <button type="button" className="btn primary" onClick={onRetry}>
            {m.app.retry}
          </button>
        )}
        <a className="btn" href={guestOf ? "/join" : "/"}>
          {guestOf ? m.shared.join.title : m.app.toLibrary}
        </a>
      </Blank>
    </div>
  );
}

const ICONS = { info: <Info />, good: <CircleCheck />, warn: <CircleAlert />, bad: <CircleAlert /> };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  icon?: ReactNode;
  children: ReactNode;
  action?: ReactNode;
  onRetry?: () => void;
  onDismiss?: () => void;
  dismissLabel?: string;
}

export function Notice({
  tone = "info",
  icon,
  children,
  action,
  onRetry,
  onDismiss,
  dismissLabel,
}: NoticeProps) {
  const m = useMessages();
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {icon ?? ICONS[tone]}
      <div className="notice-text">{children}</div>
      {action}
      {onRetry && (
        <button type="button" className="btn small" onClick={onRetry}>
          <RotateCcw /> {m.app.retry}
        </button>
      )}
      {onDismiss && (
        <button
          type="button"
          className="icon-btn small"
          aria-label={dismissLabel ?? m.app.dismiss}
          onClick={onDismiss}
        >
          <X />
        </button>
      )}
    </div>
  );
}

export function ProblemNotice({ problem, ...rest }: { problem?: Problem } & Omit<NoticeProps, "children">) {
  const m = useMessages();
  if (!problem) return null;
  return (
    <Notice tone="bad" {...rest}>
      {explain(m, problem)}
    </Notice>
  );
}
