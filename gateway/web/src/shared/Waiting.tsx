import { X } from "lucide-react";
import { rooms } from "../api/clients";
import { QuestionChanged_Status } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { pupilsOf } from "../room/fold";
import { IconButton } from "../ui/IconButton";
import { useDesk } from "./desk";
import { Part } from "./Part";

export function Hands() {
  const m = useMessages().shared.host;
  const { room, discreet, act } = useDesk();
  const raised = pupilsOf(room)
    .filter(({ handRaised }) => handRaised)
    .sort((a, b) => room.hands.indexOf(a.personId) - room.hands.indexOf(b.personId));
  const lower = (personId: string) =>
    act((ids) => rooms.updateMember({ ...ids, personId, handRaised: false }));
  const call = async (personId: string) =>
    (await act((ids) => rooms.callOn({ ...ids, called: { personId } }))) && lower(personId);
  const [first] = raised;
  return (
    <Part title={m.hands} count={raised.length} urgent>
      {discreet
        ? first && (
            <button type="button" className="btn small primary" onClick={() => call(first.personId)}>
              {m.callFirst}
            </button>
          )
        : raised.map(({ personId, name }) => (
            <div key={personId} className="desk-line">
              <bdi>{name}</bdi>
              <button type="button" className="btn small primary" onClick={() => call(personId)}>
                {m.call}
              </button>
              <IconButton className="small" label={m.lower} onClick={() => lower(personId)}>
                <X />
              </IconButton>
            </div>
          ))}
    </Part>
  );
}

export function Queue() {
  const m = useMessages().shared.host;
  const { room, discreet, act, resume } = useDesk();
  const queued = room.questions.filter(({ status }) => status === "queued");
  const change = (questionId: string, status: QuestionChanged_Status) =>
    act((ids) => rooms.updateQuestion({ ...ids, questionId, status }));
  const answer = async (questionId: string) =>
    (await change(questionId, QuestionChanged_Status.OPEN)) && resume?.();
  const alsoAsked = (id: string) =>
    room.questions
      .filter(({ status, asked }) => status === "merged" && asked.sameAs === id)
      .map(({ asked }) => asked.personName)
      .join(", ");
  const setAuto = (autoAnswer: boolean) =>
    act((ids) => rooms.updateRoomSettings({ ...ids, settings: { ...room.settings, autoAnswer } }));
  const [first] = queued;
  return (
    <Part title={m.queue} count={queued.length} urgent>
      {discreet
        ? first && (
            <button type="button" className="btn small primary" onClick={() => answer(first.id)}>
              {m.answerFirst}
            </button>
          )
        : queued.map(({ id, asked }) => (
            <article key={id} className="question-card">
              <p dir="auto">{asked.text}</p>
              {alsoAsked(id) && <p className="hint">{m.alsoAsked(alsoAsked(id))}</p>}
              <div className="desk-line">
                <bdi className="hint">{asked.personName}</bdi>
                <button type="button" className="btn small primary" onClick={() => answer(id)}>
                  {m.answer}
                </button>
                <IconButton
                  className="small"
                  label={m.dismiss}
                  onClick={() => change(id, QuestionChanged_Status.DISMISSED)}
                >
                  <X />
                </IconButton>
              </div>
            </article>
          ))}
      <label className="desk-switch hint">
        <input
          type="checkbox"
          checked={room.settings.autoAnswer}
          onChange={(event) => setAuto(event.target.checked)}
        />
        {m.auto}
      </label>
    </Part>
  );
}
