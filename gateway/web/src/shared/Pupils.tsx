import { MessageSquareLock, Mic, MicOff, UserX } from "lucide-react";
import { useCallback, useState } from "react";
import { rooms, sharing } from "../api/clients";
import { useLoad } from "../api/hooks";
import type { Member } from "../gen/classmesh/v1/room_pb";
import { locale, useMessages } from "../i18n";
import { pupilsOf } from "../room/fold";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { ProblemNotice } from "../ui/states";
import { Chat } from "./Chat";
import { Confirm } from "./Confirm";
import { useDesk } from "./desk";
import { Part } from "./Part";

export function Pupils() {
  const m = useMessages().shared.host;
  const { roomId, room, discreet, act } = useDesk();
  const [removing, setRemoving] = useState<Member>();
  const [reading, setReading] = useState<Member>();
  const pupils = pupilsOf(room).sort((a, b) => a.name.localeCompare(b.name, locale.get(), { numeric: true }));
  return (
    <Part title={m.pupils} count={pupils.length}>
      {pupils.length === 0 && !room.ended && <p className="hint">{m.nobody}</p>}
      {!discreet && (
        <ul className="plain-list">
          {pupils.map((pupil) => {
            const { personId, name, muted } = pupil;
            return (
              <li key={personId} className="desk-line">
                <bdi>{name}</bdi>
                {muted && <span className="badge warn">{m.muted}</span>}
                <IconButton className="small" label={m.chat(name)} onClick={() => setReading(pupil)}>
                  <MessageSquareLock />
                </IconButton>
                <IconButton
                  className="small"
                  label={muted ? m.unmute(name) : m.mute(name)}
                  disabled={room.ended}
                  onClick={() => act((ids) => rooms.updateMember({ ...ids, personId, muted: !muted }))}
                >
                  {muted ? <MicOff /> : <Mic />}
                </IconButton>
                <IconButton
                  className="small"
                  label={m.remove(name)}
                  disabled={room.ended}
                  onClick={() => setRemoving(pupil)}
                >
                  <UserX />
                </IconButton>
              </li>
            );
          })}
        </ul>
      )}
      {reading && <PupilsChat pupil={reading} onClose={() => setReading(undefined)} />}
      {removing && (
        <Confirm
          title={m.remove(removing.name)}
          yes={m.removeNow}
          work={(requestId) =>
            rooms.updateMember({ requestId, roomId, personId: removing.personId, removed: true })
          }
          onClose={() => setRemoving(undefined)}
        >
          {m.removeText}
        </Confirm>
      )}
    </Part>
  );
}

function PupilsChat({ pupil: { personId, name }, onClose }: { pupil: Member; onClose: () => void }) {
  const m = useMessages().shared.host;
  const { roomId, lesson } = useDesk();
  const chat = useLoad(
    useCallback((signal) => sharing.getPrivateChat({ roomId, personId }, { signal }), [roomId, personId]),
  );
  return (
    <Dialog title={m.chat(name)} onClose={onClose}>
      {chat.value && <Chat chatId={chat.value.id} lesson={lesson} empty={m.noChat} />}
      {chat.problem?.reason === "ROOM_NOT_FOUND" ? (
        <p className="muted">{m.noChat}</p>
      ) : (
        <ProblemNotice problem={chat.problem} onRetry={chat.reload} />
      )}
    </Dialog>
  );
}
