import { Film } from "lucide-react";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { useCaller } from "../api/caller";
import { lessons } from "../api/clients";
import { useAction } from "../api/hooks";
import { uploadVideo } from "../api/upload";
import type { Video } from "../gen/classmesh/v1/block_pb";
import type { Lesson, Scene } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { ProblemNotice } from "../ui/states";
import "./video.css";

interface Props {
  lesson: Lesson;
  scene: Scene;
  onChanged: (lesson: Lesson) => void;
}

/** Lets a teacher put a video on a slide, change it or take it off. */
export function SceneVideo(props: Props) {
  const m = useMessages();
  const { teaches } = useCaller();
  const [open, setOpen] = useState(false);
  const { content } = props.scene;
  if (!teaches || content.case !== "slide") return null;
  const [video] = content.value.blocks.flatMap(({ kind }) => (kind.case === "video" ? [kind.value] : []));
  return (
    <>
      <button type="button" className="btn quiet small scene-video" onClick={() => setOpen(true)}>
        <Film /> {video ? m.video.change : m.video.add}
      </button>
      {open && <VideoDialog {...props} video={video} onClose={() => setOpen(false)} />}
    </>
  );
}

function VideoDialog({
  lesson,
  scene,
  video,
  onChanged,
  onClose,
}: Props & { video?: Video; onClose: () => void }) {
  const m = useMessages();
  const [file, setFile] = useState<File>();
  const [description, setDescription] = useState(video?.description ?? "");
  const [sent, setSent] = useState(0);
  const saving = useAction();
  const uploading = useRef<AbortController>(undefined);
  useEffect(() => () => uploading.current?.abort(), []);

  const update = async (requestId: string, video?: { mediaId?: string; description: string }) => {
    onChanged(
      await lessons.updateLesson({ requestId, lessonId: lesson.id, video: { sceneId: scene.id, video } }),
    );
    onClose();
  };
  const save = (event: FormEvent) => {
    event.preventDefault();
    saving.run(async (requestId) => {
      uploading.current = new AbortController();
      const stored = file ? await uploadVideo(file, setSent, uploading.current.signal) : video;
      await update(requestId, { mediaId: stored?.mediaId, description });
    });
  };
  return (
    <Dialog title={m.video.title(scene.number)} onClose={onClose}>
      <form className="video-form" onSubmit={save}>
        <label className="field">
          {video ? m.video.replacement : m.video.file}
          <input
            type="file"
            accept="video/mp4,video/webm"
            required={!video}
            onChange={(event) => setFile(event.target.files?.[0])}
          />
        </label>
        <label className="field">
          {m.video.description}
          <input
            required
            maxLength={600}
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
        </label>
        <p className="hint">{m.video.hint}</p>
        {saving.busy && file && <progress aria-label={m.video.uploading} value={sent} />}
        <ProblemNotice problem={saving.problem} />
        <div className="btn-row end">
          {video && (
            <button
              type="button"
              className="btn quiet"
              disabled={saving.busy}
              onClick={() => saving.run((requestId) => update(requestId))}
            >
              {m.video.remove}
            </button>
          )}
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
