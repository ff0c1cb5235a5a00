import { create } from "@bufbuild/protobuf";
import { ArrowLeft } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import { school } from "../api/clients";
import { useAction, useLoad } from "../api/hooks";
import { ConnectionSchema, type Provider, type SchoolSettings } from "../gen/classmesh/v1/school_service_pb";
import { useMessages } from "../i18n";
import { Shell } from "../ui/Shell";
import { Failure, Loading, Notice, ProblemNotice, Spinner } from "../ui/states";
import { ModelSection } from "./ModelSection";
import { ServiceSection } from "./ServiceSection";
import { VoiceSection } from "./VoiceSection";
import "./settings.css";

export default function SettingsPage({ firstRun = false }: { firstRun?: boolean }) {
  const m = useMessages();
  const loaded = useLoad(
    useCallback(async (signal) => {
      const [settings, { providers }] = await Promise.all([
        school.getSchoolSettings({}, { signal }),
        school.listProviders({ pageSize: 200 }, { signal }),
      ]);
      return { settings, providers };
    }, []),
  );
  const title = firstRun ? m.settings.welcome : m.settings.title;
  return (
    <Shell title={title} className="settings">
      <header>
        {!firstRun && (
          <Link href="/" className="btn quiet small back-link">
            <ArrowLeft /> {m.app.library}
          </Link>
        )}
        <h1 className="page-title">{title}</h1>
        <p className="muted">{firstRun ? m.settings.welcomeText : m.settings.text}</p>
      </header>
      {loaded.value ? (
        <SettingsForm {...loaded.value} firstRun={firstRun} />
      ) : loaded.problem ? (
        <Failure problem={loaded.problem} onRetry={loaded.reload} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}

const NONE = create(ConnectionSchema);

function SettingsForm(props: { settings: SchoolSettings; providers: Provider[]; firstRun: boolean }) {
  const m = useMessages();
  const { refresh } = useCaller();
  const [stored, setStored] = useState(props.settings);
  const [model, setModel] = useState(stored.model ?? NONE);
  const [voice, setVoice] = useState(stored.voice ?? NONE);
  const [recognition, setRecognition] = useState(stored.recognition ?? NONE);
  const [saved, setSaved] = useState(false);
  const saving = useAction();
  const changed =
    model !== (stored.model ?? NONE) ||
    voice !== (stored.voice ?? NONE) ||
    recognition !== (stored.recognition ?? NONE);

  const save = (chosen = model) =>
    saving.run(async (requestId) => {
      const settings = {
        model: chosen.fixed ? undefined : chosen,
        voice: voice.fixed ? undefined : voice,
        recognition: recognition.fixed ? undefined : recognition,
      };
      const result = await school.updateSchoolSettings({ requestId, settings });
      setStored(result);
      setModel(result.model ?? NONE);
      setVoice(result.voice ?? NONE);
      setRecognition(result.recognition ?? NONE);
      setSaved(true);
      await refresh();
    });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    save();
  };
  // The server speaks only with saved settings, so a preview saves the voice first.
  const saveVoice = async () => {
    if (voice === stored.voice) return;
    const result = await school.updateSchoolSettings({ settings: { voice } });
    setStored({ ...stored, voice: result.voice });
    setVoice(result.voice ?? NONE);
  };

  return (
    <form onSubmit={submit}>
      <ModelSection
        value={model}
        stored={stored.model ?? NONE}
        providers={props.providers}
        offerNone={!props.firstRun}
        onChange={setModel}
      />
      <VoiceSection
        value={voice}
        stored={stored.voice ?? NONE}
        onChange={setVoice}
        beforePreview={saveVoice}
      />
      {!props.firstRun && (
        <ServiceSection
          kind="recognition"
          words={m.listen}
          value={recognition}
          stored={stored.recognition ?? NONE}
          onChange={setRecognition}
        />
      )}
      {props.firstRun && <p className="hint">{m.settings.noModelText}</p>}
      {!(model.fixed && voice.fixed && recognition.fixed) && (
        <footer className="settings-foot">
          <ProblemNotice problem={saving.problem} />
          {saved && !changed && !props.firstRun && <Notice tone="good">{m.settings.saved}</Notice>}
          {props.firstRun && (
            <button type="button" className="btn large" disabled={saving.busy} onClick={() => save(NONE)}>
              {m.settings.skip}
            </button>
          )}
          <button
            type="submit"
            className="btn primary large"
            disabled={saving.busy || !(props.firstRun ? model.providerId : changed)}
          >
            {saving.busy && <Spinner />} {props.firstRun ? m.settings.start : m.app.save}
          </button>
        </footer>
      )}
    </form>
  );
}
