import { Pencil, Trash2 } from "lucide-react";
import { type FormEvent, useState } from "react";
import { lessons } from "../api/clients";
import { useAction } from "../api/hooks";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { submitOnEnter } from "../ui/keys";
import { ProblemNotice } from "../ui/states";
import { titleOf } from "./lessons";

interface Props {
  lesson: Lesson;
  onRenamed: (lesson: Lesson) => void;
  onDeleted: () => void;
}

export function LessonActions({ lesson, onRenamed, onDeleted }: Props) {
  const m = useMessages();
  const [open, setOpen] = useState<"rename" | "delete">();
  const [title, setTitle] = useState("");
  const action = useAction();
  const close = () => {
    setOpen(undefined);
    action.clear();
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (action.busy) return;
    action.run(async (requestId) => {
      const target = { requestId, lessonId: lesson.id };
      if (open === "rename") onRenamed(await lessons.updateLesson({ ...target, title: title.trim() }));
      else await lessons.deleteLesson(target).then(onDeleted);
      close();
    }, `${open} ${title}`);
  };
  const startRenaming = () => {
    setTitle(titleOf(m, lesson));
    setOpen("rename");
  };

  return (
    <div className="lesson-actions">
      <IconButton className="small" label={m.lesson.rename} onClick={startRenaming}>
        <Pencil />
      </IconButton>
      <IconButton className="small" label={m.lesson.delete} onClick={() => setOpen("delete")}>
        <Trash2 />
      </IconButton>
      {open && (
        <Dialog title={open === "rename" ? m.lesson.rename : m.lesson.deleteTitle} onClose={close}>
          <form onSubmit={submit}>
            {open === "rename" ? (
              <label className="field">
                {m.lesson.title}
                <input
                  required
                  pattern=".*\S.*"
                  value={title}
                  onChange={(event) => setTitle(event.target.value)}
                  onFocus={(event) => event.target.select()}
                  onKeyDown={submitOnEnter}
                />
              </label>
            ) : (
              <p className="muted">{m.lesson.deleteText(titleOf(m, lesson))}</p>
            )}
            <ProblemNotice problem={action.problem} />
            <div className="btn-row end">
              <button type="button" className="btn" onClick={close}>
                {m.app.cancel}
              </button>
              <button
                type="submit"
                className={`btn ${open === "rename" ? "primary" : "danger"}`}
                disabled={action.busy}
              >
                {open === "rename" ? m.app.save : m.lesson.delete}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </div>
  );
}
