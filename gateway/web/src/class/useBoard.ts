import { useMemo, useState } from "react";
import { boardIn } from "../player/board";
import { useClass } from "./context";

export type BoardState = ReturnType<typeof useBoard>;

/** The scene's board. Opening or closing it by hand holds until it is next drawn on. */
export function useBoard() {
  const { lesson, room, view } = useClass();
  const { sceneNumber } = view.position;
  const { key, board: draw } = boardIn(lesson, room, view);
  const board = useMemo(draw, [key]);
  const ink = useMemo(
    () => room.ink.filter((each) => each.sceneNumber === sceneNumber),
    [room.ink, sceneNumber],
  );
  const [choice, setChoice] = useState<{ key: string; open: boolean }>();
  if (choice && choice.key !== key) setChoice(undefined);

  // When the host draws, everyone should see it.
  const stroke = room.ink.findLast(({ personId }) => personId === room.room?.hostId);
  const [seen, setSeen] = useState(stroke);
  if (stroke !== seen) {
    setSeen(stroke);
    if (stroke?.sceneNumber === sceneNumber) setChoice({ key, open: true });
  }

  const available = sceneNumber <= lesson.sceneCount;
  const open = available && (choice?.key === key ? choice.open : board.open);
  return { board, ink, available, open, toggle: () => setChoice({ key, open: !open }) };
}
