import {
  Maximize,
  Minimize,
  Pause,
  Play,
  Presentation,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import type { ReactNode } from "react";
import { Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { useStore } from "../ui/store";
import { useClass } from "./context";
import type { useFullscreen } from "./fullscreen";
import { SPEEDS, speed } from "./session";
import type { BoardState } from "./useBoard";

export function Timeline() {
  const m = useMessages();
  const { lesson, session, view } = useClass();
  const { sceneNumber, cueIndex } = view.position;
  return (
    <nav className="timeline" aria-label={m.class.tabs.scenes} data-dense={lesson.sceneCount > 24}>
      {lesson.scenes.map(({ id, number, title, state, narration }) => {
        const within = Math.min(1, (cueIndex + 1) / (narration.length || Infinity));
        const share = number === sceneNumber ? within : Number(number < sceneNumber);
        const label = `${m.lesson.scene(number)}: ${title}`;
        return (
          <button
            key={id}
            type="button"
            tabIndex={-1}
            title={label}
            aria-label={label}
            aria-current={number === sceneNumber}
            data-state={Scene_State[state]}
            disabled={!session.leader}
            onClick={() => session.leader?.seek(number)}
          >
            <span>
              <span style={{ width: `${share * 100}%` }} />
            </span>
          </button>
        );
      })}
    </nav>
  );
}

export function Transport({ children }: { children: ReactNode }) {
  const m = useMessages();
  const { lesson, session, view } = useClass();
  const { sceneNumber } = view.position;
  const player = session.leader;
  if (!player) return null;
  return (
    <div className="dock-transport">
      <IconButton
        label={m.keys.previous}
        disabled={sceneNumber <= 1}
        onClick={() => player.seek(sceneNumber - 1)}
      >
        <SkipBack />
      </IconButton>
      <IconButton
        className="primary"
        label={view.paused ? m.class.play : m.class.pause}
        onClick={() => session.toggle()}
      >
        {view.paused ? <Play fill="currentColor" /> : <Pause fill="currentColor" />}
      </IconButton>
      <IconButton
        label={m.keys.next}
        disabled={sceneNumber > lesson.sceneCount}
        onClick={() => player.seek(sceneNumber + 1)}
      >
        <SkipForward />
      </IconButton>
      {children}
    </div>
  );
}

export function Options({
  fullscreen,
  board,
}: {
  fullscreen: ReturnType<typeof useFullscreen>;
  board: BoardState;
}) {
  const m = useMessages();
  const { muted, leader } = useClass().session;
  const rate = useStore(speed);
  const silent = useStore(muted);
  return (
    <div className="dock-options">
      <IconButton
        label={m.live.board}
        aria-pressed={board.open}
        disabled={!board.available}
        onClick={board.toggle}
      >
        <Presentation />
      </IconButton>
      {leader && (
        <label className="icon-btn icon-select dock-speed" title={m.class.speed}>
          {rate}×
          <select
            aria-label={m.class.speed}
            value={rate}
            onChange={(event) => speed.set(Number(event.target.value))}
          >
            {SPEEDS.map((each) => (
              <option key={each} value={each}>
                {each}×
              </option>
            ))}
          </select>
        </label>
      )}
      <IconButton label={silent ? m.class.unmute : m.class.mute} onClick={() => muted.set(!silent)}>
        {silent ? <VolumeX /> : <Volume2 />}
      </IconButton>
      {fullscreen.available && (
        <IconButton
          label={fullscreen.on ? m.class.exitFullscreen : m.keys.fullscreen}
          onClick={fullscreen.toggle}
        >
          {fullscreen.on ? <Minimize /> : <Maximize />}
        </IconButton>
      )}
    </div>
  );
}
