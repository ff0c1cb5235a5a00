// The cards at the foot of the stage that ask something of the people in the class.

import { Hand, MessageCircle, Mic } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { useCaller } from "../api/caller";
import { useAction } from "../api/hooks";
import { Face } from "../faces/Face";
import type { Offer } from "../gen/classmesh/v1/cue_pb";
import { Discussion_Kind, RoomSettings_Policy } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { actionsOf } from "../player/cues";
import { OFFER_MS } from "../player/leader";
import { pupilsOf } from "../room/state";
import { Prose } from "../slide/Prose";
import { ProblemNotice } from "../ui/states";
import { useStore } from "../ui/store";
import { useClass } from "./context";
import { speed } from "./session";

export function Prompts({ onReply, children }: { onReply: () => void; children: ReactNode }) {
  const m = useMessages();
  const { room, view, session, hosting } = useClass();
  const { host } = session;
  const acting = useAction();
  const start = ({ topic, agentId }: Offer) =>
    acting.run(async (requestId) => host?.startDiscussion({ topic, openerId: agentId }, requestId));
  // A paused player can rest on an offer that it would pass over.
  const offer = (host?.canDiscuss ?? !view.paused) && !room.ended && view.offer;

  return (
    <div className="prompts">
      {children}
      <ProblemNotice problem={acting.problem} onDismiss={acting.clear} />
      {room.held ? (
        <div className="prompt" role="status">
          <Mic /> <strong>{hosting ? m.live.held : m.live.heldByTeacher}</strong>
          {host && (
            <button type="button" className="btn primary" onClick={() => host.play()}>
              {m.quiz.continue}
            </button>
          )}
        </div>
      ) : view.phase === "invited" ? (
        <Invitation onReply={onReply} acting={acting} />
      ) : (
        offer && <OfferCard key={offer.topic} offer={offer} onJoin={() => start(offer)} />
      )}
    </div>
  );
}

function OfferCard({ offer, onJoin }: { offer: Offer; onJoin: () => void }) {
  const m = useMessages();
  const { lesson, view, session, agentOf } = useClass();
  const agent = agentOf(offer.agentId || undefined);
  const rate = useStore(speed);
  const { host } = session;
  return (
    <div className="prompt offer" role="status">
      {agent && <Face agent={agent} size={48} />}
      <p>
        <span className="hint">{m.live.offers(agent?.name ?? "")}</span>
        <strong lang={lesson.language}>
          <Prose text={offer.topic} />
        </strong>
      </p>
      {host && (
        <div className="btn-row">
          <button type="button" className="btn" onClick={() => host.player.proceed()}>
            {m.live.skip}
          </button>
          <button type="button" className="btn primary" onClick={onJoin}>
            {m.live.join}
          </button>
          <i
            className="countdown"
            data-paused={view.paused}
            style={{ "--time": `${OFFER_MS / rate}ms` } as CSSProperties}
          />
        </div>
      )}
    </div>
  );
}

function Invitation({ onReply, acting }: { onReply: () => void; acting: ReturnType<typeof useAction> }) {
  const m = useMessages();
  const { lesson, room, session, me } = useClass();
  const { personId } = useCaller();
  const { host } = session;
  const { discussion, called, members } = room;
  const call = called ? undefined : actionsOf(room.turns.at(-1)?.cues ?? [], "callOn").at(-1);
  const person = members.find((member) =>
    called?.personId ? member.personId === called.personId : member.name === call?.personName,
  );
  const choosing = !!discussion && room.settings.policy === RoomSettings_Policy.MANUAL && !person && !call;
  const alone = pupilsOf(room).length === 0;
  const mine = person ? person.personId === personId : alone || (!host && !me?.muted);
  const turn = mine ? m.live.yourTurn : person ? m.live.turnOf(person.name) : m.live.classTurn;
  const callOn = (agentId: string) => acting.run(async (requestId) => host?.callOn(agentId, requestId));

  return (
    <div className="prompt invitation">
      {mine ? <MessageCircle /> : <Hand />}
      <strong role="status">{choosing ? (host ? m.live.whoNext : m.live.teacherChooses) : turn}</strong>
      <fieldset className="btn-row" disabled={acting.busy}>
        {host &&
          choosing &&
          lesson.cast.map((agent) => (
            <button key={agent.id} type="button" className="btn with-face" onClick={() => callOn(agent.id)}>
              <Face agent={agent} size={28} /> {agent.name}
            </button>
          ))}
        {(host || (mine && !choosing)) && (
          <button type="button" className={choosing || !mine ? "btn" : "btn primary"} onClick={onReply}>
            {m.live.reply}
          </button>
        )}
        {host && (
          <button type="button" className="btn" onClick={() => callOn("")}>
            {discussion ? m.live.pass : m.live.goOn}
          </button>
        )}
        {host && discussion && (
          <button
            type="button"
            className="btn quiet"
            onClick={() => acting.run((requestId) => host.endDiscussion(requestId))}
          >
            {discussion.kind === Discussion_Kind.DEBATE ? m.live.endDebate : m.live.endDiscussion}
          </button>
        )}
      </fieldset>
    </div>
  );
}
