import { create } from "@bufbuild/protobuf";
import { type FormEvent, useCallback, useState } from "react";
import { lessons, voices } from "../api/clients";
import { useAction, useLoad } from "../api/hooks";
import { type Agent, VoiceSchema } from "../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { ProblemNotice } from "../ui/states";
import { VoicePreview } from "../voice/VoicePreview";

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

interface Props {
  lesson: Lesson;
  agent: Agent;
  onChanged: (lesson: Lesson) => void;
  onClose: () => void;
}

export function VoiceDialog({ lesson, agent, onChanged, onClose }: Props) {
  const m = useMessages();
  const { language } = lesson;
  const [voice, setVoice] = useState(agent.voice ?? create(VoiceSchema));
  const choices = useLoad(
    useCallback((signal) => voices.listVoices({ language, pageSize: 200 }, { signal }), [language]),
  );
  const saving = useAction();
  const save = (event: FormEvent) => {
    event.preventDefault();
    saving.run(async (requestId) => {
      onChanged(
        await lessons.updateLesson({ requestId, lessonId: lesson.id, agents: [{ ...agent, voice }] }),
      );
      onClose();
    });
  };
  return (
    <Dialog title={m.voice.of(agent.name)} onClose={onClose}>
      <form onSubmit={save}>
        <label className="field">
          {m.settings.voice}
          <select value={voice.id} onChange={(event) => setVoice({ ...voice, id: event.target.value })}>
            <option value="">{m.voice.automatic}</option>
            {choices.value?.voices.map(({ id, name, gender }) => (
              <option key={id} value={id}>
                {[name, m.voice.genders[gender]].filter(Boolean).join(" · ")}
              </option>
            ))}
          </select>
        </label>
        <ProblemNotice problem={choices.problem} tone="warn" />
        {SLIDERS.map(({ field, unit, ...range }) => (
          <label key={field} className="slider">
            {m.voice[field]}
            <input
              type="range"
              {...range}
              value={voice[field]}
              onChange={(event) => setVoice({ ...voice, [field]: event.target.valueAsNumber })}
            />
            <span className="hint" aria-hidden>{`${voice[field] > 0 ? "+" : ""}${voice[field]}${unit}`}</span>
          </label>
        ))}
        <VoicePreview label={m.voice.preview} text={sampleOf(lesson)} language={language} voice={voice} />
        <ProblemNotice problem={saving.problem} />
        <div className="btn-row end">
          <button type="button" className="btn" onClick={onClose}>
            {m.app.cancel}
          </button>
          <button type="submit" className="btn primary" disabled={saving.busy}>
            {m.app.save}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
