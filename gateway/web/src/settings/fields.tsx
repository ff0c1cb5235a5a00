import { Lock } from "lucide-react";
import type { Connection } from "../gen/classmesh/v1/school_service_pb";
import { useMessages } from "../i18n";
import { Notice } from "../ui/states";

export interface ConnectionProps {
  value: Connection;
  stored: Connection;
  onChange: (value: Connection) => void;
}

export function Fixed({ value }: { value: Connection }) {
  const m = useMessages();
  return (
    <Notice icon={<Lock />}>
      <strong>{value.model}</strong> {value.baseUrl && <span className="muted">{value.baseUrl}</span>}
      <p>{m.settings.fixed}</p>
    </Notice>
  );
}

export function AddressField({ value, onChange, required }: ConnectionProps & { required: boolean }) {
  const m = useMessages();
  return (
    <label className="field">
      {required ? m.settings.address : m.settings.optional(m.settings.address)}
      <input
        inputMode="url"
        spellCheck={false}
        autoCapitalize="off"
        placeholder="https://…/v1"
        required={required}
        value={value.baseUrl}
        onChange={(event) => onChange({ ...value, baseUrl: event.target.value.trim() })}
      />
    </label>
  );
}

export function KeyField({ value, stored, onChange, required }: ConnectionProps & { required: boolean }) {
  const m = useMessages();
  const kept = stored.hasApiKey && stored.providerId === value.providerId && stored.baseUrl === value.baseUrl;
  return (
    <label className="field">
      {required ? m.settings.key : m.settings.optional(m.settings.key)}
      <input
        type="password"
        autoComplete="new-password"
        placeholder={kept ? m.settings.keyKept : m.settings.keyPaste}
        required={required && !kept}
        value={value.apiKey}
        onChange={(event) => onChange({ ...value, apiKey: event.target.value.trim() })}
      />
    </label>
  );
}
