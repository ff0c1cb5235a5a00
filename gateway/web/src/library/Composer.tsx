import { ArrowRight, Globe, Layers, Paperclip, Upload } from "lucide-react";
import { type FormEvent, useRef } from "react";
import { Link, useLocation } from "wouter";
import { useCaller } from "../api/caller";
import { lessons } from "../api/clients";
import { useAction } from "../api/hooks";
import { locale, useMessages } from "../i18n";
import { CastChoice } from "../lesson/cast/CastChoice";
import { submitOnEnter } from "../ui/keys";
import { useDraft } from "../ui/saved";
import { Notice, ProblemNotice, Spinner } from "../ui/states";
import { Attachments } from "./Attachments";
import { useFileDrop } from "./useFileDrop";
import { useUploads } from "./useUploads";

const EMPTY = { topic: "", sceneCount: 0, language: "", castId: "" };
const SCENE_COUNTS = [3, 5, 8, 10, 12, 15, 20, 30, 50, 100];
const LANGUAGES = ["en", "zh", "es", "fr", "de", "pt", "it", "ru", "ja", "ko", "ar", "hi", "vi", "tr"];
const TOPIC_LIMIT = 4000;

export function Composer() {
  const m = useMessages();
  const { modelConnected, owns } = useCaller();
  const [, navigate] = useLocation();
  const [draft, setDraft] = useDraft("composer", EMPTY);
  const uploads = useUploads();
  const dragging = useFileDrop(uploads.add);
  const creating = useAction();
  const picker = useRef<HTMLInputElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const names = new Intl.DisplayNames(locale.get(), { type: "language" });

  const topic = draft.topic.trim();
  const tooLong = [...topic].length > TOPIC_LIMIT;
  const ready = (topic || uploads.materialIds.length > 0) && uploads.settled && !tooLong && !creating.busy;
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!ready) return;
    const request = { ...draft, topic, materialIds: uploads.materialIds };
    creating.run(async (requestId) => {
      const lesson = await lessons.createLesson({ ...request, requestId });
      setDraft(EMPTY);
      uploads.clear();
      navigate(`/lessons/${lesson.id}`, { state: { autostart: true } });
    }, JSON.stringify(request));
  };

  return (
    <section className="hero">
      <h1 className="page-title">{m.composer.title}</h1>
      <p className="muted">{m.composer.text}</p>
      <form className="composer" onSubmit={submit}>
        <textarea
          ref={field}
          aria-label={m.composer.topic}
          placeholder={modelConnected ? m.composer.placeholder : m.composer.placeholderNoModel}
          rows={2}
          dir="auto"
          value={draft.topic}
          onChange={(event) => setDraft({ ...draft, topic: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <Attachments uploads={uploads} />
        <div className="composer-tools">
          <button type="button" className="btn small" onClick={() => picker.current?.click()}>
            <Paperclip /> {m.composer.attach}
          </button>
          <input
            ref={picker}
            type="file"
            hidden
            multiple
            accept=".pdf,.docx,.md,.markdown,.txt"
            onChange={(event) => {
              uploads.add([...(event.target.files ?? [])]);
              event.target.value = "";
            }}
          />
          <label className="btn small icon-select">
            <Layers /> {draft.sceneCount ? m.lesson.scenes(draft.sceneCount) : m.composer.anyLength}
            <select
              aria-label={m.composer.length}
              value={draft.sceneCount}
              onChange={(event) => setDraft({ ...draft, sceneCount: Number(event.target.value) })}
            >
              <option value={0}>{m.composer.anyLength}</option>
              {SCENE_COUNTS.map((count) => (
                <option key={count} value={count}>
                  {m.lesson.scenes(count)}
                </option>
              ))}
            </select>
          </label>
          <label className="btn small icon-select">
            <Globe /> {draft.language ? names.of(draft.language) : m.composer.anyLanguage}
            <select
              aria-label={m.composer.language}
              value={draft.language}
              onChange={(event) => setDraft({ ...draft, language: event.target.value })}
            >
              <option value="">{m.composer.anyLanguage}</option>
              {LANGUAGES.map((tag) => (
                <option key={tag} value={tag}>
                  {names.of(tag)}
                </option>
              ))}
            </select>
          </label>
          <CastChoice castId={draft.castId} onChange={(castId) => setDraft({ ...draft, castId })} />
          <button type="submit" className="btn primary" disabled={!ready}>
            {m.composer.create} {creating.busy ? <Spinner /> : <ArrowRight />}
          </button>
        </div>
        {dragging && (
          <div className="composer-drop">
            <Upload /> {m.composer.drop}
          </div>
        )}
      </form>
      {tooLong && <Notice tone="bad">{m.composer.tooLong(TOPIC_LIMIT)}</Notice>}
      <ProblemNotice problem={creating.problem} onDismiss={creating.clear} />
      {modelConnected ? (
        <div className="ideas" inert={draft.topic !== ""}>
          {m.composer.ideas.map((idea) => (
            <button
              key={idea}
              type="button"
              className="btn small quiet"
              onClick={() => {
                setDraft({ ...draft, topic: idea });
                field.current?.focus();
              }}
            >
              {idea}
            </button>
          ))}
        </div>
      ) : (
        <p className="hint">
          {m.composer.noModel} {owns && <Link href="/settings">{m.composer.connect}</Link>}
        </p>
      )}
    </section>
  );
}
