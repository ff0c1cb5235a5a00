import { type KeyboardEvent, useEffect, useRef } from "react";
import { Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Thumbnail } from "../lesson/Thumbnail";
import { Prose } from "../slide/Prose";
import { Conversation } from "./Conversation";
import { useClass } from "./context";
import { Transcript } from "./Transcript";

const TABS = ["scenes", "transcript", "questions"] as const;
export type Tab = (typeof TABS)[number];
const READING_MS = 5000;

export function Side({ tab, onTab, onJump }: { tab: Tab; onTab: (tab: Tab) => void; onJump?: () => void }) {
  const m = useMessages();
  const { room, player } = useClass();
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
    player.seek(sceneNumber, cueIndex);
    onJump?.();
  };
  const arrow = (event: KeyboardEvent<HTMLElement>) => {
    const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = TABS[(TABS.indexOf(tab) + by) % TABS.length] ?? tab;
    onTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };

  return (
    <aside className="side">
      <div role="tablist" className="side-tabs" aria-label={m.class.panel} onKeyDown={arrow}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => onTab(name)}
          >
            {m.class.tabs[name]}
            {name === "questions" && room.questions.length > 0 && <small>{room.questions.length}</small>}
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
        {tab === "questions" && <Conversation />}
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
          scene.state !== Scene_State.READY && <span className="badge">{m.lesson.writing}</span>
        )}
        <strong lang={lesson.language}>
          <Prose text={scene.title} />
        </strong>
      </span>
    </button>
  ));
}
