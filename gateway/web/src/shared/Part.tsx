import type { ReactNode } from "react";

/** One headed part of the host's controls. An `urgent` count stands out when it is not zero. */
export function Part(props: { title: string; count?: number; urgent?: boolean; children: ReactNode }) {
  const { title, count, urgent, children } = props;
  return (
    <section className="desk-part" aria-label={title}>
      <h2>
        {title}{" "}
        {count !== undefined && <span className={`badge ${urgent && count ? "warn" : ""}`}>{count}</span>}
      </h2>
      {children}
    </section>
  );
}
