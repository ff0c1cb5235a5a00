import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { useMessages } from "../i18n";
import { Blank } from "./states";

function Crashed() {
  const m = useMessages();
  return (
    <Blank icon={<CircleAlert />} title={m.app.failed} text={m.app.crashed}>
      <button type="button" className="btn primary" onClick={() => location.reload()}>
        {m.app.reload}
      </button>
    </Blank>
  );
}

/** Also catches a page whose code is gone because the server was upgraded under an open tab. */
export class Boundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  render() {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}
