import { useId, useState } from "react";
import { lessons } from "../../api/clients";
import { useAction } from "../../api/hooks";
import type { Agent } from "../../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../../i18n";
import { Dialog } from "../../ui/Dialog";
import { Notice, ProblemNotice } from "../../ui/states";
import { AgentFields } from "./AgentFields";
import { misnamed } from "./agents";
import { Roster } from "./Roster";
import { SavedCasts } from "./SavedCasts";
import { Wish } from "./Wish";
import "./cast.css";

interface Props {
  lesson: Lesson;
  agents: Agent[];
  /** The id of the agent to show first. */
  first: string;
  onEdit: (agents: Agent[]) => void;
  onClose: () => void;
  /** With no lesson, the changes were given up. */
  onDone: (saved?: Lesson) => void;
}

export function CastEditor({ lesson, agents, first, onEdit, onClose, onDone }: Props) {
  const m = useMessages();
  const formId = useId();
  const [chosenId, setChosenId] = useState(first);
  const [refused, setRefused] = useState(false);
  const saving = useAction();
  const chosen = agents.find(({ id }) => id === chosenId) ?? agents[0];
  const faulty = misnamed(agents);

  const isSound = () => {
    setRefused(Boolean(faulty));
    if (faulty) setChosenId(faulty.id);
    return !faulty;
  };
  const replace = (next: Agent[]) => {
    onEdit(next);
    const added = next.find(({ id }) => agents.every((agent) => agent.id !== id));
    if (added) setChosenId(added.id);
  };
  const save = async (requestId: string) => {
    const newCast = { case: "cast", value: { agents } } as const;
    onDone(await lessons.updateLesson({ requestId, lessonId: lesson.id, newCast }));
  };

  return (
    <Dialog title={m.casts.edit} onClose={onClose}>
      <div className="cast-editor">
        <div className="cast-side">
          <Roster agents={agents} chosenId={chosen?.id} onChoose={setChosenId} onEdit={replace} />
          <Wish lessonId={lesson.id} agents={agents} onEdit={replace} />
          <SavedCasts agents={agents} isSound={isSound} onUse={onEdit} />
        </div>
        <form
          id={formId}
          onSubmit={(event) => {
            event.preventDefault();
            if (isSound()) saving.run(save);
          }}
        >
          {chosen && (
            <AgentFields
              key={chosen.id}
              lesson={lesson}
              agent={chosen}
              others={agents.filter((agent) => agent !== chosen)}
              onEdit={(fields) =>
                onEdit(agents.map((each) => (each === chosen ? { ...each, ...fields } : each)))
              }
            />
          )}
        </form>
      </div>
      <div className="cast-footer btn-row end">
        {refused && faulty && <Notice tone="bad">{m.casts.misnamed}</Notice>}
        <ProblemNotice problem={saving.problem} />
        <button type="button" className="btn" onClick={() => onDone()}>
          {m.app.cancel}
        </button>
        <button type="submit" form={formId} className="btn primary" disabled={saving.busy}>
          {m.app.save}
        </button>
      </div>
    </Dialog>
  );
}
