import { create } from "@bufbuild/protobuf";
import { Gender, VoiceSchema } from "../gen/classmesh/v1/agent_pb";
import { locale, useMessages } from "../i18n";
import { VoicePreview } from "../voice/VoicePreview";
import type { ConnectionProps } from "./fields";
import { ServiceSection, serviceOf } from "./ServiceSection";

const SAMPLE_VOICE = create(VoiceSchema, { gender: Gender.FEMALE });

export function VoiceSection(props: ConnectionProps & { beforePreview: () => Promise<void> }) {
  const { value, stored } = props;
  const m = useMessages();
  const { voice: title, voiceText: text, speechModel: model, services } = m.settings;
  const chosen = serviceOf(value);
  return (
    <ServiceSection {...props} kind="voice" words={{ title, text, model, services }}>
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
    </ServiceSection>
  );
}
