import { create } from "@bufbuild/protobuf";
import { useCallback } from "react";
import { voices } from "../../api/clients";
import { useLoad } from "../../api/hooks";
import { Gender, type Voice, VoiceSchema } from "../../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../../i18n";
import { ProblemNotice } from "../../ui/states";
import { VoicePreview } from "../../voice/VoicePreview";
import type { AgentProps } from "./AgentFields";
import { freeVoice } from "./agents";

const SLIDERS = [
  { field: "ratePercent", min: -50, max: 100, step: 5, unit: "%" },
  { field: "pitchSemitones", min: -6, max: 6, step: 1, unit: "" },
  { field: "volumePercent", min: -90, max: 50, step: 5, unit: "%" },
] as const;

/** A line in the lesson's own language, which need not be one that the app has a catalogue for. */
function sampleOf(lesson: Lesson): string {
  for (const { kind } of lesson.scenes[0]?.narration ?? []) {
    if (kind.case === "speech" && kind.value.spoken) return kind.value.spoken;
  }
  return lesson.title;
}

export function VoiceFields({ lesson, agent, others, onEdit }: AgentProps) {
  const m = useMessages();
  const { language } = lesson;
  const voice = agent.voice ?? create(VoiceSchema);
  const change = (fields: Partial<Voice>) => onEdit({ voice: { ...voice, ...fields } });
  const choices = useLoad(
    useCallback((signal) => voices.listVoices({ language, pageSize: 200 }, { signal }), [language]),
  );
  return (
    <div className="cast-pair">
      <div className="cast-stack">
        <label className="field">
          {m.settings.voice}
          <select
            value={voice.id ? `id:${voice.id}` : voice.gender}
            onChange={({ target: { value } }) => {
              const named = choices.value?.voices.find(({ id }) => `id:${id}` === value);
              const { gender, variant } = freeVoice(
                named ? named.gender || voice.gender : Number(value),
                others,
              );
              change({ id: named?.id ?? "", gender, variant });
            }}
          >
            {[Gender.FEMALE, Gender.MALE].map((gender) => (
              <option key={gender} value={gender}>
                {m.voice.automatic} · {m.voice.genders[gender]}
              </option>
            ))}
            {choices.value?.voices.map(({ id, name, gender }) => (
              <option key={id} value={`id:${id}`}>
                {[name, m.voice.genders[gender]].filter(Boolean).join(" · ")}
              </option>
            ))}
          </select>
        </label>
        <ProblemNotice problem={choices.problem} tone="warn" />
        <VoicePreview label={m.voice.preview} text={sampleOf(lesson)} language={language} voice={voice} />
      </div>
      <div className="cast-stack cast-sliders">
        {SLIDERS.map(({ field, unit, ...range }) => (
          <label key={field} className="slider">
            {m.voice[field]}
            <input
              type="range"
              {...range}
              value={voice[field]}
              onChange={(event) => change({ [field]: event.target.valueAsNumber })}
            />
            <span className="hint" aria-hidden>{`${voice[field] > 0 ? "+" : ""}${voice[field]}${unit}`}</span>
          </label>
        ))}
      </div>
    </div>
  );
}
