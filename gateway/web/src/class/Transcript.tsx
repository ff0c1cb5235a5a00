import { memo, useCallback, useRef } from "react";
import type { Agent } from "../gen/classmesh/v1/agent_pb";
import type { Scene } from "../gen/classmesh/v1/lesson_pb";
import { narrationOf, sentenceAt, sentencesOf } from "../player/cues";
import { lectured } from "../player/view";
import { Prose } from "../slide/Prose";
import { useClass } from "./context";

type Jump = (sceneNumber: number, cueIndex: number) => void;

export function Transcript({ onJump }: { onJump: Jump }) {
  const { lesson, view, session, scene: current } = useClass();
  // A stable callback lets the scenes that are not playing skip each render.
  const latest = useRef(onJump);
  latest.current = onJump;
  const jump = useCallback<Jump>((...place) => latest.current(...place), []);
  // A pupil cannot read ahead, where the answer to a pop question may be.
  const { sceneNumber } = view.position;
  const scenes = lesson.scenes.filter(({ number }) => session.leader || number <= sceneNumber);
  const said = sentencesOf(lectured(lesson, view)).at(-1)?.index ?? -1;
  const at = session.leader ? sentenceAt(narrationOf(current), view.position.cueIndex)?.index : said;
  return (
    <div className="transcript" lang={lesson.language}>
      {scenes.map((scene) => (
        <Part
          key={scene.id}
          scene={scene}
          cast={lesson.cast}
          at={scene === current ? at : undefined}
          onJump={session.leader && jump}
        />
      ))}
    </div>
  );
}

const Part = memo(function Part(props: { scene: Scene; cast: Agent[]; at?: number; onJump?: Jump }) {
  const { scene, cast, at, onJump } = props;
  const sentences = sentencesOf(narrationOf(scene)).filter(({ index }) => onJump || index <= (at ?? index));
  return (
    <section>
      <h2>
        <span>{scene.number}</span> <Prose text={scene.title} />
      </h2>
      {sentences.map(({ index, speech }, n) => (
        <button
          key={index}
          type="button"
          aria-current={index === at}
          disabled={!onJump}
          onClick={() => onJump?.(scene.number, index)}
        >
          {speech.agentId !== (sentences[n - 1]?.speech.agentId ?? "teacher") && (
            <strong className="transcript-who">{cast.find(({ id }) => id === speech.agentId)?.name}</strong>
          )}
          <Prose text={speech.text} />
        </button>
      ))}
    </section>
  );
});
