import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { useMemo, useState } from "react";
import { applyChange, EMPTY_BOARD } from "../board/board";
import { Whiteboard, type WhiteboardProps } from "../board/Whiteboard";
import { BoardChange_Command, BoardChangeSchema } from "../gen/classmesh/v1/cue_pb";
import type { Scene } from "../gen/classmesh/v1/lesson_pb";
import type { Ink } from "../gen/classmesh/v1/room_pb";
import { code, type Draft, formula, text } from "./build";
import { SAMPLES } from "./samples";

const change = (init: MessageInitShape<typeof BoardChangeSchema>) => create(BoardChangeSchema, init);
const draw = (id: string, { kind, heading }: Draft) =>
  change({ kind: { case: "draw", value: { id, kind, heading } } });
const blocksOf = (scene?: Scene) => (scene?.content.case === "slide" ? scene.content.value.blocks : []);
const [triangle, graphs] = SAMPLES.figures ?? [];

const SCRIPTS: Record<string, ReturnType<typeof change>[]> = {
  labels: [
    draw("f", formula(["F=m\\cdot a"])),
    ...["Force", "Mass", "Acceleration"].map((label, i) => draw(`l${i + 1}`, text(label))),
  ],
  lesson: [
    ...blocksOf(triangle).map((block, i) => draw(i ? "triangle" : "steps", block)),
    draw("note", text("The longest side is the **hypotenuse**.")),
    ...blocksOf(SAMPLES.en?.[9]).map((block) => draw("chart", block)),
    ...blocksOf(graphs).map((block) => draw("graphs", block)),
    draw("code", code("python", "def side(a, b):\n    total = a + b\n    return total ** 0.5")),
    change({
      kind: {
        case: "editCode",
        value: { blockId: "code", firstLine: 2, lineCount: 1, lines: ["    total = a*a + b*b"] },
      },
    }),
    change({ kind: { case: "command", value: BoardChange_Command.CLEAR } }),
  ],
};

type Passed = Omit<WhiteboardProps, "board" | "ink" | "canClear" | "onInk" | "onClose">;

/** A board after some steps of a script, or with a slide's blocks. Ink comes straight back, as a class would send it. */
export function GalleryBoard({
  script,
  scene,
  steps,
  ...rest
}: { script: string; scene: Scene; steps: number } & Passed) {
  const [ink, setInk] = useState<Ink[]>([]);
  const board = useMemo(() => {
    const changes = SCRIPTS[script] ?? blocksOf(scene).map((block) => draw(block.id, block));
    return changes.slice(0, steps).reduce(applyChange, EMPTY_BOARD);
  }, [script, scene, steps]);
  return (
    <Whiteboard
      {...rest}
      board={board}
      ink={ink}
      canClear={rest.canDraw}
      onInk={(added) => setInk((all) => [...all, added])}
      onClose={() => history.back()}
    />
  );
}
