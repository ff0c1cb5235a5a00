import { ArrowUp } from "lucide-react";
import { type FormEvent, useCallback } from "react";
import { useCaller } from "../api/caller";
import { rooms } from "../api/clients";
import { useAction, useLoad } from "../api/hooks";
import { useClass } from "../class/context";
import { useMessages } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { submitOnEnter } from "../ui/keys";
import { useDraft } from "../ui/saved";
import { ProblemNotice, Spinner } from "../ui/states";
import { Chat } from "./Chat";

/** Holds a second stream only while it is open. An answer that comes later is there when it opens again. */
export function PrivateChat({ onClose }: { onClose: () => void }) {
  const m = useMessages();
  const { personId } = useCaller();
  const { roomId: parentRoomId, room, lesson } = useClass();
  const chat = useLoad(
    useCallback((signal) => rooms.createRoom({ parentRoomId }, { signal }), [parentRoomId]),
  );
  const [text, setText] = useDraft<string>(`private.${personId}`, "");
  const sending = useAction();
  const roomId = chat.value?.id;
  const ready = !!roomId && text.trim() !== "" && !sending.busy;
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (ready && (await sending.run((requestId) => rooms.ask({ requestId, roomId, text }), text))) {
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    }
  };
  const retry = () => sending.run((requestId) => rooms.retryQuestions({ requestId, roomId }));
  return (
    <Dialog title={m.shared.member.chat} onClose={onClose}>
      <form onSubmit={submit}>
        <p className="hint">{m.shared.member.chatNote}</p>
        {roomId && <Chat chatId={roomId} lesson={lesson} onRetry={retry} />}
        <ProblemNotice problem={chat.problem} onRetry={chat.reload} />
        <ProblemNotice problem={sending.problem} onDismiss={sending.clear} />
        {!room.ended && (
          <div className="chat-field">
            <input
              className="text-input"
              dir="auto"
              enterKeyHint="send"
              aria-label={m.shared.member.chatField}
              placeholder={m.shared.member.chatField}
              value={text}
              onChange={(event) => setText(event.target.value)}
              onKeyDown={submitOnEnter}
            />
            <IconButton type="submit" className="primary" label={m.class.send} disabled={!ready}>
              {sending.busy || !roomId ? <Spinner /> : <ArrowUp />}
            </IconButton>
          </div>
        )}
      </form>
    </Dialog>
  );
}
