import { Users } from "lucide-react";
import { useEffect } from "react";
import { useMessages } from "../../i18n";
import { useSavedCasts } from "./useSavedCasts";

/** The composer's menu of saved casts. It shows once the school has one. */
export function CastChoice({ castId, onChange }: { castId?: string; onChange: (castId: string) => void }) {
  const m = useMessages();
  const saved = useSavedCasts().value;
  const chosen = saved?.find(({ id }) => id === castId);
  useEffect(() => {
    // A kept draft can name a cast that has since been deleted.
    if (saved && castId && !chosen) onChange("");
  });
  if (!saved?.length) return null;
  return (
    <label className="btn small icon-select cast-choice">
      <Users /> <span>{chosen?.name ?? m.casts.fresh}</span>
      <select
        aria-label={m.casts.cast}
        value={chosen?.id ?? ""}
        onChange={(event) => onChange(event.target.value)}
      >
        <option value="">{m.casts.fresh}</option>
        {saved.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
