import type { ComponentProps } from "react";

export function IconButton({ label, className = "", ...rest }: { label: string } & ComponentProps<"button">) {
  return (
    <button type="button" className={`icon-btn ${className}`} aria-label={label} title={label} {...rest} />
  );
}
