import { CircleOff } from "lucide-react";
import { Component, type ReactNode, useContext } from "react";
import type { Block } from "../gen/classmesh/v1/block_pb";
import { ChartView } from "./blocks/ChartView";
import { CodeView } from "./blocks/CodeView";
import { DiagramView } from "./blocks/DiagramView";
import { FigureView } from "./blocks/FigureView";
import { VideoView } from "./blocks/VideoView";
import { CalloutView, FormulaView, PointsView, TableView } from "./blocks/written";
import { SurfaceContext, useTarget } from "./context";
import { Prose } from "./Prose";
import { word } from "./words";
import "./styles/blocks.css";
import "./styles/visuals.css";

/** One block, sized in ems. Outside a slide, put it in an element with data-slide-theme (see `themeName`). */
export function BlockView({ block }: { block: Block }) {
  const target = useTarget(block.id);
  return (
    <div className="cm-block" data-kind={block.kind.case} data-target={target()}>
      {block.heading && (
        <h3>
          <Prose text={block.heading} />
        </h3>
      )}
      <Boundary block={block}>
        <Content block={block} />
      </Boundary>
    </div>
  );
}

function Content({ block }: { block: Block }) {
  const { id, kind } = block;
  switch (kind.case) {
    case "points":
      return <PointsView id={id} points={kind.value} />;
    case "text":
      return (
        <p className="cm-text">
          <Prose text={kind.value.text} />
        </p>
      );
    case "formula":
      return <FormulaView id={id} formula={kind.value} />;
    case "table":
      return <TableView id={id} table={kind.value} />;
    case "chart":
      return <ChartView chart={kind.value} />;
    case "diagram":
      return <DiagramView id={id} diagram={kind.value} />;
    case "code":
      return <CodeView id={id} code={kind.value} />;
    case "callout":
      return <CalloutView callout={kind.value} />;
    case "figure":
      return <FigureView id={id} figure={kind.value} />;
    case "video":
      return <VideoView id={id} video={kind.value} />;
    default:
      return <Gap block={block} />;
  }
}

function Gap({ block }: { block: Block }) {
  const { language } = useContext(SurfaceContext);
  const name = block.kind.case ?? "unknown";
  return (
    <p className="cm-gap" role="note">
      <CircleOff aria-hidden />
      <span dir="auto">{word(name, language) ?? word(name, "en")}</span>
    </p>
  );
}

interface BoundaryProps {
  block: Block;
  children: ReactNode;
}
interface BoundaryState {
  block?: Block;
  failed: boolean;
}

class Boundary extends Component<BoundaryProps, BoundaryState> {
  state: BoundaryState = { block: this.props.block, failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  static getDerivedStateFromProps({ block }: BoundaryProps, state: BoundaryState) {
    return block === state.block ? null : { block, failed: false };
  }

  render() {
    return this.state.failed ? <Gap block={this.props.block} /> : this.props.children;
  }
}
