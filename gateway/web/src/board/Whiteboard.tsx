import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { History, Scan, X, ZoomIn, ZoomOut } from "lucide-react";
import { type FocusEvent, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Theme } from "../gen/classmesh/v1/lesson_pb";
import { type Ink, InkSchema } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { SurfaceContext } from "../slide/context";
import { useArrivals } from "../slide/lazy";
import { type Marks, useMarks } from "../slide/marks";
import { type Playback, PlaybackContext, usePlayback } from "../slide/playback";
import { findTarget, placeIn } from "../slide/pointing";
import { themeName } from "../slide/theme";
import { useSize } from "../slide/useSize";
import { directionOf } from "../slide/words";
import { IconButton } from "../ui/IconButton";
import type { Board } from "./board";
import { Cell } from "./Cell";
import { follow } from "./camera";
import { WIDTH } from "./footprint";
import { InkLayer } from "./InkLayer";
import { depthOf, strokesOf } from "./ink";
import { heightOf, layOut } from "./layout";
import { HistoryTools, PenTools, SaveButton } from "./tools";
import { useCamera } from "./useCamera";
import "../slide/styles/slide.css";
import "./board.css";

export interface WhiteboardProps extends Marks, Playback {
  board: Board;
  theme: Theme;
  language: string;
  /** This scene's ink, oldest first. Undo and clear events may be left in. */
  ink: readonly Ink[];
  canDraw: boolean;
  canClear: boolean;
  /** The viewer's person id, so that Undo is offered only when there is a stroke of theirs. */
  me?: string;
  /** Gets a stroke, an undo or a clear. The caller fills in the scene's number. */
  onInk: (ink: Ink) => unknown;
  onClose: () => void;
}

const TOP = { x: 0, y: 0, width: WIDTH / 2, height: 0 };

/** A scene's board, filling its parent box. Give it a new key for each scene. */
export function Whiteboard(props: WhiteboardProps) {
  const { board, theme, language, ink, canDraw, canClear, me, onInk, onClose } = props;
  const m = useMessages().board;
  const viewRef = useRef<HTMLDivElement>(null);
  const paperRef = useRef<HTMLDivElement>(null);
  const dotRef = useRef<HTMLDivElement>(null);
  const name = themeName(theme);
  const mirrored = directionOf(language) === "rtl";
  const surface = useMemo(
    () => ({ language, theme: name, fixedHeight: true, thumbnail: false }),
    [language, name],
  );

  // History leaves out the moments when the board was empty.
  const states = useMemo(() => layOut(board), [board]);
  const pages = states.filter((state, i) => state.length || i === states.length - 1);
  const [past, setPast] = useState<number>();
  const live = past === undefined || past >= pages.length - 1 || Boolean(props.playingVideo);
  const page = live ? pages.length - 1 : past;
  const placed = pages[page] ?? [];
  const step = states.indexOf(placed);
  const newest = placed.toSorted((a, b) => a.drawn - b.drawn).at(-1);

  const strokes = useMemo(() => strokesOf(ink), [ink]);
  const depth = useMemo(() => depthOf(strokes), [strokes]);
  const [chosenPen, setPen] = useState<number>();
  const pen = canDraw && live ? chosenPen : undefined;
  const send = (init: MessageInitShape<typeof InkSchema>) => onInk(create(InkSchema, init));

  const view = useSize(viewRef);
  const height = Math.max(heightOf(placed), live ? depth : 0);
  // The paper goes on below its contents, to fill an upright screen and leave room to write.
  const paperHeight = height + (view.height > view.width ? 1600 : 360);
  const camera = useCamera(viewRef, paperRef, view, { height, paperHeight }, pen !== undefined);

  const arrivals = useArrivals();
  const drawn = useMemo(() => ({}), [placed, surface, arrivals]);
  const selecting = useMarks(
    paperRef,
    dotRef,
    live ? { ...props, onSelect: pen === undefined ? props.onSelect : undefined } : {},
    drawn,
  );
  const playback = usePlayback(board.blocks, props);

  function show(target: string | undefined, part?: Element | null) {
    const paper = paperRef.current;
    const element = paper && findTarget(paper, target);
    const cell = element?.closest(".board-cell");
    if (!paper || !cell || !element || !view.width) return false;
    camera.moveTo(
      follow(camera.now(), view, placeIn(paper, cell), placeIn(paper, part ?? element), mirrored),
    );
    return true;
  }

  // The view moves only when there is something new to see, so it stays where a person has put it.
  // It never moves under a pen.
  const { spotlight, laser, highlights, playingVideo } = props;
  const following = live && pen === undefined;
  const marked = highlights?.at(-1);
  useLayoutEffect(() => {
    if (pen !== undefined) return;
    const edited = paperRef.current?.querySelector('[data-fresh="edit"] [data-new]');
    if (view.width && !show(newest?.block.id, edited)) camera.moveTo(follow(camera.now(), view, TOP));
  }, [newest?.block.id, newest?.drawn, view.width, view.height]);
  useEffect(() => void (following && show(marked)), [marked]);
  useEffect(() => void (following && show(spotlight)), [spotlight, view.width, view.height]);
  useEffect(() => void (following && show(laser)), [laser, view.width]);
  useEffect(() => void show(playingVideo), [playingVideo, view.width, view.height]);
  const onFocus = ({ target }: FocusEvent<HTMLElement>) =>
    target.matches(":focus-visible") && show(target.dataset.target);

  const mine = strokes.some(({ personId }) => me === undefined || personId === me);
  return (
    <section className="cm-board" data-slide-theme={name} lang={language || undefined} aria-label={m.title}>
      <div
        ref={viewRef}
        className="board-view"
        role="application"
        aria-label={m.keys}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it pans and zooms by keyboard
        tabIndex={0}
        onKeyDown={camera.onKeyDown}
        onFocus={onFocus}
      >
        <div
          ref={paperRef}
          className="cm-frame board-paper"
          dir={directionOf(language)}
          style={{ width: WIDTH, height: paperHeight }}
          {...selecting}
        >
          <SurfaceContext value={surface}>
            <PlaybackContext value={playback}>
              {placed.map((cell) => (
                <Cell
                  key={`${cell.drawn} ${cell.block.id}`}
                  placed={cell}
                  fresh={cell.drawn === step}
                  mirrored={mirrored}
                />
              ))}
            </PlaybackContext>
          </SurfaceContext>
          {live && (
            <InkLayer
              strokes={strokes}
              height={paperHeight}
              pen={pen}
              onStroke={(value) => send({ kind: { case: "stroke", value } })}
            />
          )}
          <div ref={dotRef} className="cm-laser" />
        </div>
        {!placed.length && !strokes.length && pen === undefined && <p className="board-empty">{m.empty}</p>}
        {!live && (
          <button type="button" className="btn small primary board-back" onClick={() => setPast(undefined)}>
            <History /> {m.backToNow}
          </button>
        )}
      </div>
      <div className="board-bar">
        <HistoryTools
          index={page}
          count={pages.length}
          onShow={(index) => setPast(index < pages.length - 1 ? index : undefined)}
        />
        <PenTools
          pen={pen}
          onPen={canDraw && live ? setPen : undefined}
          onUndo={mine ? () => send({ kind: { case: "undo", value: true } }) : undefined}
          onClear={
            canClear && live && strokes.length
              ? () => send({ kind: { case: "clear", value: true } })
              : undefined
          }
        />
        <div className="board-group">
          <IconButton label={m.zoomOut} onClick={camera.zoomOut}>
            <ZoomOut />
          </IconButton>
          <IconButton label={m.zoomIn} onClick={camera.zoomIn}>
            <ZoomIn />
          </IconButton>
          <IconButton label={m.fit} onClick={camera.fit}>
            <Scan />
          </IconButton>
          <SaveButton paperRef={paperRef} height={height} />
          <IconButton label={m.close} onClick={onClose}>
            <X />
          </IconButton>
        </div>
      </div>
    </section>
  );
}
