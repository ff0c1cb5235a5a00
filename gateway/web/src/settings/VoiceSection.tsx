import { create } from "@bufbuild/protobuf";
import { AudioLines, Cloud, HardDrive, VolumeX } from "lucide-react";
import { Gender, VoiceSchema } from "../gen/classmesh/v1/agent_pb";
import { ConnectionSchema } from "../gen/classmesh/v1/school_service_pb";
import { locale, useMessages } from "../i18n";
import { VoicePreview } from "../voice/VoicePreview";
import { AddressField, type ConnectionProps, Fixed, KeyField } from "./fields";

const ICONS = { local: <HardDrive />, edge: <Cloud />, model: <AudioLines />, off: <VolumeX /> };
type Service = keyof typeof ICONS;
const SPEECH_MODEL = "speech-model";
const SAMPLE_VOICE = create(VoiceSchema, { gender: Gender.FEMALE });

function serviceOf({ model, providerId }: ConnectionProps["value"]): Service {
  if (providerId === SPEECH_MODEL) return "model";
  if (model === "local" || model === "edge" || model === "off") return model;
  return model ? "model" : "local";
}

export function VoiceSection(props: ConnectionProps & { beforePreview: () => Promise<void> }) {
  const { value, stored, onChange } = props;
  const m = useMessages();
  const chosen = serviceOf(value);
  const pick = (service: Service) => {
    const fresh =
      service === "model" ? { providerId: SPEECH_MODEL, model: "openai/tts-1" } : { model: service };
    onChange(service === serviceOf(stored) ? stored : create(ConnectionSchema, fresh));
  };

  return (
    <section className="panel">
      <div>
        <h2 className="section-title">{m.settings.voice}</h2>
        <p className="muted">{m.settings.voiceText}</p>
      </div>
      {value.fixed ? (
        <Fixed value={value} />
      ) : (
        <fieldset className="services" aria-label={m.settings.voice}>
          {(Object.keys(ICONS) as Service[]).map((service) => (
            <label key={service} className="choice">
              <input type="radio" name="voice" checked={service === chosen} onChange={() => pick(service)} />
              {ICONS[service]}
              <span>
                <strong>{m.settings.services[service].name}</strong>
                <span className="hint">{m.settings.services[service].text}</span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {chosen === "model" && !value.fixed && (
        <div className="field-grid">
          <label className="field">
            {m.settings.speechModel}
            <input
              required
              spellCheck={false}
              value={value.model}
              onChange={(event) => onChange({ ...value, model: event.target.value.trim() })}
            />
          </label>
          <AddressField {...props} required={false} />
          <KeyField {...props} required={false} />
        </div>
      )}
      {chosen !== "off" && (
        <VoicePreview
          key={chosen}
          label={value === stored ? m.voice.preview : m.voice.saveAndPreview}
          text={m.voice.sample}
          language={locale.get()}
          voice={SAMPLE_VOICE}
          before={props.beforePreview}
        />
      )}
    </section>
  );
}
