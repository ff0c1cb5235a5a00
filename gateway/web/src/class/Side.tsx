import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useCaller } from "../api/caller";
import { Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Thumbnail } from "../lesson/Thumbnail";
import { HostPanel } from "../shared/HostPanel";
import { Prose } from "../slide/Prose";
import { Conversation, publicQuestions } from "./Conversation";
import { useClass } from "./context";
import { Transcript } from "./Transcript";

const TABS = ["scenes", "transcript", "questions", "class"] as const;
export type Tab = (typeof TABS)[number];
const READING_MS = 5000;

interface Props {
  tab: Tab;
  onTab: (tab: Tab) => void;
  onJump?: () => void;
  /** Shown at the foot of the conversation. */
  children: ReactNode;
}

export function Side({ tab, onTab, onJump, children }: Props) {
  const m = useMessages();
  const { room, session } = useClass();
  const { personId } = useCaller();
  const tabs = TABS.filter((name) => (name === "class" ? session.host : name !== "scenes" || session.leader));
  const queued = room.questions.filter(({ status }) => status === "queued");
  const counts = {
    questions: publicQuestions(room, personId).length,
    class: room.hands.length + queued.length,
  };
  const body = useRef<HTMLDivElement>(null);
  const followed = useRef<{ element?: Element | null; height?: number; touched: number }>({
    touched: -Infinity,
  });

  // Keeps the current line in view, unless the reader has just scrolled elsewhere.
  useEffect(() => {
    const panel = body.current;
    const element = panel?.querySelector<HTMLElement>('[aria-current="true"]');
    const last = followed.current;
    if (!panel || !element || (element === last.element && panel.scrollHeight === last.height)) return;
    const arriving = !last.element?.isConnected;
    Object.assign(last, { element, height: panel.scrollHeight });
    if (!arriving && performance.now() - last.touched < READING_MS) return;
    const top = element.offsetTop - (panel.clientHeight - element.offsetHeight) / 2;
    panel.scrollTo({ top, behavior: arriving ? "instant" : "auto" });
  });
  const touched = () => {
    followed.current.touched = performance.now();
  };
  const jump = (sceneNumber: number, cueIndex = 0) => {
    session.leader?.seek(sceneNumber, cueIndex);
    onJump?.();
  };
  const arrow = (event: KeyboardEvent<HTMLElement>) => {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = tabs[(tabs.indexOf(tab) + by) % tabs.length] ?? tab;
    onTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };

  return (
    <aside className="side">
      <div role="tablist" className="side-tabs" aria-label={m.class.panel} onKeyDown={arrow}>
        {tabs.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => onTab(name)}
          >
            {name === "class" ? m.live.tab : m.class.tabs[name]}
            {(name === "questions" || name === "class") && counts[name] > 0 && <small>{counts[name]}</small>}
          </button>
        ))}
      </div>
      <div
        ref={body}
        role="tabpanel"
        className="side-body"
        aria-labelledby={`tab-${tab}`}
        onWheel={touched}
        onTouchMove={touched}
      >
        {tab === "scenes" && <SceneList onJump={jump} />}
        {tab === "transcript" && <Transcript onJump={jump} />}
        {tab === "questions" && <Conversation>{children}</Conversation>}
        {tab === "class" && <HostPanel />}
      </div>
    </aside>
  );
}

function SceneList({ onJump }: { onJump: (sceneNumber: number) => void }) {
  const m = useMessages();
  const { lesson, scene: current } = useClass();
  return lesson.scenes.map((scene) => (
    <button
      key={scene.id}
      type="button"
      className="side-scene"
      aria-current={scene === current}
      onClick={() => onJump(scene.number)}
    >
      <Thumbnail lesson={lesson} scene={scene} />
      <span>
        <span className="hint">{m.lesson.scene(scene.number)} </span>
        {scene.state === Scene_State.FAILED ? (
          <span className="badge bad">{m.lesson.unfinished}</span>
        ) : (
          scene.state !== Scene_State.READY && (
            <span className="badge">
              {scene.state === Scene_State.VOICING ? m.lesson.voicing : m.lesson.writing}
            </span>
          )
        )}
        <strong lang={lesson.language}>
          <Prose text={scene.title} />
        </strong>
      </span>
    </button>
  ));
}
