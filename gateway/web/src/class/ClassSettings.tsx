import { Send } from "lucide-react";
import { type FormEvent, useState } from "react";
import { useCaller } from "../api/caller";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import { Agent_Role } from "../gen/classmesh/v1/agent_pb";
import { RoomSettings_Mode as Mode, RoomSettings_Policy as Policy } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { submitOnEnter } from "../ui/keys";
import { Notice, ProblemNotice } from "../ui/states";
import { useClass } from "./context";

const SWITCHES = ["hints", "learnersDraw", "autoAnswer"] as const;
const TURN_LIMIT = 8;

export function ClassSettings({ onClose }: { onClose: () => void }) {
  const m = useMessages();
  const { roomId, room } = useClass();
  const { modelConnected } = useCaller();
  const [settings, setSettings] = useState(room.settings);
  const saving = useAction();
  const change = (fields: Partial<typeof settings>) => setSettings({ ...settings, ...fields });
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (await saving.run((requestId) => rooms.updateRoomSettings({ requestId, roomId, settings }))) onClose();
  };
  const choose = (name: "mode" | "policy", options: Record<number, string>, usual: number) => (
    <label className="field">
      {m.live[name]}
      <select
        value={settings[name] || usual}
        onChange={(event) => change({ [name]: Number(event.target.value) })}
      >
        {Object.entries(options).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  const count = (name: "turnLimit" | "seed", usual: number, min: number, max: number) => (
    <label className="field">
      {m.live[name]}
      <input
        type="number"
        required
        {...{ min, max }}
        defaultValue={settings[name] || usual}
        onChange={(event) => change({ [name]: Number(event.target.value) })}
      />
    </label>
  );

  return (
    <Dialog title={m.live.settings} onClose={onClose}>
      <form onSubmit={submit}>
        {!modelConnected && <Notice>{m.settings.noModel}</Notice>}
        {choose("mode", m.live.modes, Mode.LECTURE)}
        <div className="field-pair">
          {choose("policy", m.live.policies, Policy.MODEL)}
          {count("turnLimit", TURN_LIMIT, 2, 40)}
          {settings.policy === Policy.RANDOM && count("seed", 0, -(2 ** 31), 2 ** 31 - 1)}
        </div>
        <div className="switches">
          {SWITCHES.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={settings[name]}
                onChange={(event) => change({ [name]: event.target.checked })}
              />
              {m.live[name]}
            </label>
          ))}
        </div>
        <ProblemNotice problem={saving.problem} />
        <div className="btn-row end">
          <button type="submit" className="btn primary" disabled={saving.busy}>
            {m.app.save}
          </button>
        </div>
      </form>
      {modelConnected && <Notes />}
    </Dialog>
  );
}

function Notes() {
  const m = useMessages();
  const { roomId, room, lesson, agentOf } = useClass();
  const [to, setTo] = useState("all");
  const [text, setText] = useState("");
  const sending = useAction();
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!text.trim() || sending.busy) return;
    const send = (requestId: string) => rooms.sendNote({ requestId, roomId, to, text });
    if (await sending.run(send, `${to} ${text}`)) setText("");
  };
  const names = (ids: string[]) =>
    ids.length === lesson.cast.length ? m.live.everyone : ids.map((id) => agentOf(id)?.name).join(", ");

  return (
    <form className="notes" onSubmit={submit}>
      <h3>
        {m.live.note} <span className="hint">{m.live.noteText}</span>
      </h3>
      {room.notes.length > 0 && (
        <ul className="plain-list hint" aria-live="polite">
          {[...room.notes.entries()].slice(-3).map(([number, note]) => (
            <li key={number}>
              <strong>{names(note.agentIds)}</strong> <span dir="auto">{note.text}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="field notes-row">
        <select aria-label={m.live.noteTo} value={to} onChange={(event) => setTo(event.target.value)}>
          <option value="all">{m.live.everyone}</option>
          {lesson.cast.some(({ role }) => role === Agent_Role.STUDENT) && (
            <option value="students">{m.live.classmates}</option>
          )}
          {lesson.cast.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <input
          dir="auto"
          maxLength={500}
          aria-label={m.live.note}
          placeholder={m.live.noteHint}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <IconButton type="submit" label={m.live.sendNote} disabled={!text.trim() || sending.busy}>
          <Send />
        </IconButton>
      </div>
      <ProblemNotice problem={sending.problem} />
    </form>
  );
}
