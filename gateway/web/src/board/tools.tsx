import { ChevronLeft, ChevronRight, Download, Eraser, PenLine, Undo2 } from "lucide-react";
import { type RefObject, useState } from "react";
import { useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { PENS } from "./ink";

interface HistoryProps {
  /** From 0. The last is the board as it is now. */
  index: number;
  count: number;
  onShow: (index: number) => void;
}

export function HistoryTools({ index, count, onShow }: HistoryProps) {
  const m = useMessages().board;
  if (count < 2) return null;
  const live = index === count - 1;
  // The buttons at the ends stay enabled, because a disabled one would drop the keyboard's focus.
  return (
    <div className="board-group">
      <IconButton
        label={m.earlier}
        aria-disabled={index === 0}
        onClick={() => onShow(Math.max(0, index - 1))}
      >
        <ChevronLeft />
      </IconButton>
      <span className="board-count">
        {index + 1}/{count}
      </span>
      <IconButton label={m.later} aria-disabled={live} onClick={() => onShow(index + 1)}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}

interface PenProps {
  pen?: number;
  onPen?: (pen?: number) => void;
  onUndo?: () => void;
  onClear?: () => void;
}

export function PenTools({ pen, onPen, onUndo, onClear }: PenProps) {
  const m = useMessages().board;
  const drawing = pen !== undefined;
  return (
    <div className="board-group" data-pens={drawing || undefined}>
      {onPen && (
        <IconButton label={m.draw} aria-pressed={drawing} onClick={() => onPen(drawing ? undefined : 1)}>
          <PenLine />
        </IconButton>
      )}
      {drawing && (
        <>
          {PENS.map(({ colour, opacity }, i) => (
            <IconButton
              key={colour}
              label={opacity < 1 ? m.highlighter : m.pen(i + 1)}
              aria-pressed={pen === i}
              onClick={() => onPen?.(i)}
            >
              <i
                className="board-swatch"
                data-broad={opacity < 1 || undefined}
                style={{ background: colour }}
              />
            </IconButton>
          ))}
          <IconButton label={m.undo} aria-disabled={!onUndo} onClick={onUndo}>
            <Undo2 />
          </IconButton>
        </>
      )}
      {onClear && (
        <IconButton label={m.clear} onClick={onClear}>
          <Eraser />
        </IconButton>
      )}
    </div>
  );
}

export function SaveButton({
  paperRef,
  height,
}: {
  paperRef: RefObject<HTMLElement | null>;
  height: number;
}) {
  const m = useMessages().board;
  const [state, setState] = useState<"saving" | "failed">();
  async function save() {
    if (state === "saving" || !paperRef.current) return;
    setState("saving");
    try {
      await (await import("./picture")).savePicture(paperRef.current, height, `${m.title}.png`);
      setState(undefined);
    } catch {
      setState("failed");
    }
  }
  return (
    <>
      <IconButton label={m.save} aria-disabled={state === "saving"} onClick={save}>
        <Download />
      </IconButton>
      {state === "failed" && (
        <p className="board-problem" role="alert">
          {m.saveFailed}
        </p>
      )}
    </>
  );
}
