import { equals } from "@bufbuild/protobuf";
import { X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import { useClass } from "../class/context";
import { type Results, ResultsSchema } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { ProblemNotice } from "../ui/states";
import { Bars } from "./Bars";
import { attemptsAt, pollResults, pollsOf, quizResults } from "./tallies";
import { useClassAttempts } from "./useClassAttempts";
import "./shared.css";

const RECOUNT_MS = 600;

/** Lies over its positioned parent while the host has results on screen. */
export function ResultsOverlay() {
  const { results } = useClass().room;
  // A pupil who closed the counts to go on answering still gets the keys when they come.
  return results && <Shown key={`${results.sourceId} ${results.keysShown}`} results={results} />;
}

function Shown({ results }: { results: Results }) {
  const m = useMessages();
  const { roomId, room, lesson, hosting } = useClass();
  const [closed, setClosed] = useState(false);
  const hiding = useAction();
  const controls = hosting && !room.ended;
  useRecount(results, controls);
  const hide = () => hiding.run((requestId) => rooms.showResults({ requestId, roomId, results: {} }));
  if (closed) return null;
  return (
    <section
      className="results"
      aria-label={m.shared.results.title}
      data-single={results.tallies.length === 1}
    >
      <div className="results-list" lang={lesson.language}>
        {[...results.tallies.entries()].map(([at, tally]) => (
          <Bars key={at} tally={tally} />
        ))}
        <ProblemNotice problem={hiding.problem} />
      </div>
      <IconButton
        className="results-close"
        label={controls ? m.shared.results.hide : m.app.close}
        onClick={controls ? hide : () => setClosed(true)}
      >
        <X />
      </IconButton>
    </section>
  );
}

/** Only the host receives votes and attempts, so the host's screen keeps everyone's counts current. */
function useRecount(shown: Results, hosting: boolean): void {
  const { verdicts } = useMessages().shared.results;
  const { roomId, room, lesson } = useClass();
  const poll = pollsOf(room, lesson).find(({ id }) => id === shown.sourceId);
  const scene = lesson.scenes.find(({ id }) => id === shown.sourceId);
  const { attempts } = useClassAttempts(roomId, hosting && !!scene);
  const { run, busy } = useAction();
  const results = poll
    ? pollResults(room, poll, shown.keysShown)
    : scene && attempts && quizResults(scene, attemptsAt(room, scene, attempts), shown.keysShown, verdicts);
  const stale = hosting && !busy && !!results && !equals(ResultsSchema, results, shown);
  const send = useEffectEvent(() => run((requestId) => rooms.showResults({ requestId, roomId, results })));
  useEffect(() => {
    if (!stale) return;
    const timer = setTimeout(() => send(), RECOUNT_MS);
    return () => clearTimeout(timer);
  }, [stale]);
}
