import { ArrowLeft, Keyboard, MessagesSquare, PanelRight, Settings2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import { useMessages } from "../i18n";
import { LessonBadges } from "../lesson/LessonBadges";
import { titleOf } from "../lesson/lessons";
import { pupilsOf } from "../room/state";
import { MemberBar } from "../shared/MemberBar";
import { ShareButton } from "../shared/ShareButton";
import { IconButton } from "../ui/IconButton";
import { useMedia } from "../ui/media";
import { SchemeButton } from "../ui/Preferences";
import { useTitle } from "../ui/Shell";
import { AskBox, type AskField } from "./AskBox";
import { Captions } from "./Captions";
import { ClassSettings } from "./ClassSettings";
import { Options, Timeline, Transport } from "./Controls";
import { useClass } from "./context";
import { DiscussionBar } from "./DiscussionBar";
import { DiscussionDialog } from "./DiscussionDialog";
import { useFullscreen } from "./fullscreen";
import { Notices } from "./Notices";
import { RoomProblem, useProblemNews } from "./RoomProblem";
import { Side, type Tab } from "./Side";
import { Stage } from "./Stage";
import { ShortcutSheet, useShortcuts } from "./shortcuts";
import { useBoard } from "./useBoard";

export function Classroom() {
  const m = useMessages();
  const { lesson, room, view, session } = useClass();
  const { guest } = useCaller();
  const { host } = session;
  const board = useBoard();
  const news = useProblemNews();
  const fullscreen = useFullscreen();
  const roomy = useMedia("(width >= 64rem)");
  // The panel is open by default only where it takes nothing from the slide's audience.
  const setting = fullscreen.on ? "projected" : roomy ? "desk" : "hand";
  const [open, setOpen] = useState({ desk: true, hand: false, projected: false });
  const [tab, setTab] = useState<Tab>("transcript");
  const [dialog, setDialog] = useState<"help" | "discuss" | "settings">();
  const closeDialog = () => setDialog(undefined);
  const askField = useRef<AskField>(null);
  const togglePanel = () => setOpen({ ...open, [setting]: !open[setting] });
  const read = () => {
    setTab("questions");
    setOpen({ ...open, [setting]: true });
  };
  const discussionId = view.discussion?.id;
  useEffect(() => {
    if (discussionId) setTab((now) => (now === "transcript" ? "questions" : now));
  }, [discussionId]);
  const shared = !!host && pupilsOf(room).length > 0;
  useEffect(() => {
    if (shared) setTab("class");
  }, [shared]);
  const title = titleOf(m, lesson);
  useTitle(title);
  useShortcuts({
    ask: () => askField.current?.focus(),
    board: board.toggle,
    panel: togglePanel,
    fullscreen: fullscreen.toggle,
    help: () => setDialog("help"),
  });

  return (
    <div className="classroom" data-setting={setting} data-phase={view.phase}>
      <header className="class-head">
        {!guest && (
          <Link
            href={`/lessons/${lesson.id}`}
            className="icon-btn"
            aria-label={m.class.leave}
            title={m.class.leave}
          >
            <ArrowLeft />
          </Link>
        )}
        <h1 lang={lesson.language}>{title}</h1>
        {room.ended && <span className="badge info">{m.live.replay}</span>}
        <div className="btn-row wide-only">
          <LessonBadges lesson={lesson} />
        </div>
        <span className="class-count">
          {Math.min(view.position.sceneNumber, lesson.sceneCount)} / {lesson.sceneCount}
        </span>
        <ShareButton />
        {host && (
          <IconButton label={m.live.settings} onClick={() => setDialog("settings")}>
            <Settings2 />
          </IconButton>
        )}
        <IconButton className="wide-only" label={m.keys.title} onClick={() => setDialog("help")}>
          <Keyboard />
        </IconButton>
        <SchemeButton />
        <IconButton label={m.class.panel} aria-expanded={open[setting]} onClick={togglePanel}>
          <PanelRight />
        </IconButton>
      </header>
      <main className="class-main">
        <div className="class-top">
          <Notices>{news.fresh && <RoomProblem onDismiss={news.dismiss} />}</Notices>
          {view.discussion && <DiscussionBar discussion={view.discussion} onRead={read} />}
        </div>
        <Stage board={board} onReply={() => askField.current?.focus()} />
        <Captions onAddress={(agent) => askField.current?.address(agent)} />
        <Timeline />
        {!session.leader && <MemberBar />}
        <div className="dock" data-following={!session.leader}>
          <Transport>
            {host?.canDiscuss && (
              <IconButton
                label={m.live.discuss}
                disabled={!!room.discussion}
                onClick={() => setDialog("discuss")}
              >
                <MessagesSquare />
              </IconButton>
            )}
          </Transport>
          {!room.ended && <AskBox ref={askField} onAsk={() => setTab("questions")} />}
          <Options fullscreen={fullscreen} board={board} />
        </div>
      </main>
      {open[setting] && (
        <Side tab={tab} onTab={setTab} onJump={setting === "hand" ? togglePanel : undefined}>
          {!news.fresh && <RoomProblem />}
        </Side>
      )}
      {dialog === "help" && <ShortcutSheet onClose={closeDialog} />}
      {dialog === "settings" && <ClassSettings onClose={closeDialog} />}
      {dialog === "discuss" && host && <DiscussionDialog host={host} onClose={closeDialog} />}
    </div>
  );
}
