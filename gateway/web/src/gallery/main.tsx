// biome-ignore-all lint/suspicious/noArrayIndexKey: the gallery's lists never change order
// A page for looking at slides and faces: run `npx vite` and open /gallery.html#options. It is not in the app's build.
//   set=en|zh|ar|figures|videos|generated|faulty|faces   from=0&count=12   theme=1..6 (else each in turn)
//   shape=tall   width=640&height=360   thumbnail   spotlight=b1.2   laser=title   highlights=b1,b2   hidden=b2.1   play=b1
//   board (a slide's blocks on a whiteboard)   board=lesson|labels&steps=3   draw
import { create } from "@bufbuild/protobuf";
import { useMemo, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { Face } from "../faces/Face";
import { AgentSchema } from "../gen/classmesh/v1/agent_pb";
import { SlideView } from "../slide/SlideView";
import { GalleryBoard } from "./GalleryBoard";
import { type Generated, generate } from "./generate";
import { FAULTY, SAMPLES } from "./samples";
import "../ui/base.css";
import "../ui/controls.css";

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function slidesOf(set: string, from: number, count: number, extra: number): Generated[] {
  if (set === "generated") return Array.from({ length: count }, (_, i) => generate(from + i, extra));
  if (set === "faulty") return [{ scene: FAULTY, language: "en", theme: 1 }];
  const slides = (SAMPLES[set] ?? []).map((scene, i) => ({ scene, language: set, theme: (i % 6) + 1 }));
  return slides.slice(from, from + count);
}

function Page() {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return hash === "#empty" ? <main data-hash={hash} /> : <Gallery hash={hash} />;
}

function Gallery({ hash }: { hash: string }) {
  const options = new URLSearchParams(hash.slice(1));
  const number = (name: string, usual: number) => Number(options.get(name) ?? usual);
  const set = options.get("set") ?? "en";
  const tall = options.get("shape") === "tall";
  const width = number("width", tall ? 360 : 640);
  const height = number("height", tall ? 640 : (width * 9) / 16);
  const from = number("from", 0);
  const board = options.get("board");
  const [count, extra] = [number("count", board ? 1 : 24), board === null ? 0 : 1];
  const slides = useMemo(() => slidesOf(set, from, count, extra), [set, from, count, extra]);
  const [selected, onSelect] = useState("");
  const [ended, setEnded] = useState<string>();
  const marks = {
    spotlight: options.get("spotlight") ?? undefined,
    laser: options.get("laser") ?? undefined,
    highlights: options.get("highlights")?.split(","),
    hidden: options.get("hidden")?.split(","),
    playingVideo: options.get("play") ?? undefined,
    onVideoEnd: (failed: boolean) => setEnded(failed ? "failed" : "played"),
    muted: true,
    selected,
    onSelect,
  };
  return (
    <main
      data-hash={hash}
      data-selected={selected}
      data-ended={ended}
      style={{ display: "flex", flexWrap: "wrap", gap: 8, background: "#8a8f9c" }}
    >
      {set === "faces" &&
        Array.from({ length: number("count", 48) }, (_, i) => {
          const agent = create(AgentSchema, {
            face: `face ${i}`,
            role: i % 12 < 6 ? 1 : 3,
            voice: { gender: (i % 2) + 1 },
          });
          return <Face key={i} agent={agent} size={number("width", 150)} speaking={i % 5 === 0} />;
        })}
      {slides.map(({ scene, language, theme }, i) => (
        <div key={`${set} ${from + i}`} data-index={from + i} style={{ width, height, flex: "none" }}>
          {board !== null ? (
            <GalleryBoard
              script={board}
              scene={scene}
              steps={number("steps", 99)}
              language={language}
              theme={number("theme", theme)}
              canDraw={options.has("draw")}
              {...marks}
            />
          ) : (
            <SlideView
              scene={scene}
              language={language}
              theme={number("theme", theme)}
              shape={tall ? "tall" : "wide"}
              thumbnail={options.has("thumbnail")}
              {...marks}
            />
          )}
        </div>
      ))}
    </main>
  );
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<Page />);
