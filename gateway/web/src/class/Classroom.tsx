import { ArrowLeft, Keyboard, PanelRight } from "lucide-react";
import { useRef, useState } from "react";
import { Link } from "wouter";
import { useMessages } from "../i18n";
import { LessonBadges } from "../lesson/LessonBadges";
import { titleOf } from "../lesson/lessons";
import { IconButton } from "../ui/IconButton";
import { useMedia } from "../ui/media";
import { SchemeButton } from "../ui/Preferences";
import { useTitle } from "../ui/Shell";
import { AskBox } from "./AskBox";
import { Captions } from "./Captions";
import { Options, Timeline, Transport } from "./Controls";
import { useClass } from "./context";
import { useFullscreen } from "./fullscreen";
import { Notices } from "./Notices";
import { Side, type Tab } from "./Side";
import { Stage } from "./Stage";
import { ShortcutSheet, useShortcuts } from "./shortcuts";

export function Classroom() {
  const m = useMessages();
  const { lesson, view } = useClass();
  const fullscreen = useFullscreen();
  const roomy = useMedia("(width >= 64rem)");
  // The panel is open by default only where it takes nothing from the slide's audience.
  const setting = fullscreen.on ? "projected" : roomy ? "desk" : "hand";
  const [open, setOpen] = useState({ desk: true, hand: false, projected: false });
  const [tab, setTab] = useState<Tab>("transcript");
  const [help, setHelp] = useState(false);
  const askField = useRef<HTMLTextAreaElement>(null);
  const togglePanel = () => setOpen({ ...open, [setting]: !open[setting] });
  const title = titleOf(m, lesson);
  useTitle(title);
  useShortcuts({
    ask: () => askField.current?.focus(),
    panel: togglePanel,
    fullscreen: fullscreen.toggle,
    help: () => setHelp(true),
  });

  return (
    <div className="classroom" data-setting={setting} data-phase={view.phase}>
      <header className="class-head">
        <Link
          href={`/lessons/${lesson.id}`}
          className="icon-btn"
          aria-label={m.class.leave}
          title={m.class.leave}
        >
          <ArrowLeft />
        </Link>
        <h1 lang={lesson.language}>{title}</h1>
        <div className="btn-row wide-only">
          <LessonBadges lesson={lesson} />
        </div>
        <span className="class-count">
          {Math.min(view.position.sceneNumber, lesson.sceneCount)} / {lesson.sceneCount}
        </span>
        <IconButton className="wide-only" label={m.keys.title} onClick={() => setHelp(true)}>
          <Keyboard />
        </IconButton>
        <SchemeButton />
        <IconButton label={m.class.panel} aria-expanded={open[setting]} onClick={togglePanel}>
          <PanelRight />
        </IconButton>
      </header>
      <main className="class-main">
        <Notices />
        <Stage />
        <Captions />
        <Timeline />
        <div className="dock">
          <Transport />
          <AskBox ref={askField} onAsk={() => setTab("questions")} />
          <Options fullscreen={fullscreen} />
        </div>
      </main>
      {open[setting] && (
        <Side tab={tab} onTab={setTab} onJump={setting === "hand" ? togglePanel : undefined} />
      )}
      {help && <ShortcutSheet onClose={() => setHelp(false)} />}
    </div>
  );
}
