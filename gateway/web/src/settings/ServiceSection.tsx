import { create } from "@bufbuild/protobuf";
import { AudioLines, Cloud, HardDrive, MicOff, VolumeX } from "lucide-react";
import type { ReactNode } from "react";
import { type Connection, ConnectionSchema } from "../gen/classmesh/v1/school_service_pb";
import { AddressField, type ConnectionProps, Fixed, KeyField } from "./fields";

const KINDS = {
  voice: {
    icons: { local: <HardDrive />, edge: <Cloud />, model: <AudioLines />, off: <VolumeX /> },
    suggestion: { providerId: "speech-model", model: "openai/tts-1" },
  },
  recognition: {
    icons: { local: <HardDrive />, model: <AudioLines />, off: <MicOff /> },
    suggestion: { providerId: "transcription-model", model: "openai/whisper-1" },
  },
};

/** "model" stands for any litellm model, even while its name is being typed. */
export function serviceOf({ model, providerId }: Connection): string {
  if (providerId) return "model";
  if (model === "local" || model === "edge" || model === "off") return model;
  return model ? "model" : "local";
}

interface Props extends ConnectionProps {
  kind: keyof typeof KINDS;
  words: {
    title: string;
    text: string;
    model: string;
    services: Record<string, { name: string; text: string }>;
  };
  children?: ReactNode;
}

/** A choice between the built-in services of a kind and a litellm model. */
export function ServiceSection(props: Props) {
  const { kind, words, value, stored, onChange } = props;
  const { icons, suggestion } = KINDS[kind];
  const chosen = serviceOf(value);
  const pick = (service: string) => {
    const fresh = service === "model" ? suggestion : { model: service };
    onChange(service === serviceOf(stored) ? stored : create(ConnectionSchema, fresh));
  };

  return (
    <section className="panel">
      <div>
        <h2 className="section-title">{words.title}</h2>
        <p className="muted">{words.text}</p>
      </div>
      {value.fixed ? (
        <Fixed value={value} />
      ) : (
        <fieldset className="services" aria-label={words.title}>
          {Object.entries(icons).map(([service, icon]) => (
            <label key={service} className="choice">
              <input type="radio" name={kind} checked={service === chosen} onChange={() => pick(service)} />
              {icon}
              <span>
                <strong>{words.services[service]?.name}</strong>
                <span className="hint">{words.services[service]?.text}</span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {chosen === "model" && !value.fixed && (
        <div className="field-grid">
          <label className="field">
            {words.model}
            <input
              required
              spellCheck={false}
              value={value.model}
              onChange={(event) =>
                onChange({ ...value, providerId: suggestion.providerId, model: event.target.value.trim() })
              }
            />
          </label>
          <AddressField {...props} required={false} />
          <KeyField {...props} required={false} />
        </div>
      )}
      {props.children}
    </section>
  );
}
