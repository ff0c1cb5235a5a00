import { LogOut, Settings } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import { signedOut } from "../api/clients";
import { useAction } from "../api/hooks";
import { useMessages } from "../i18n";
import { IconButton } from "./IconButton";
import logo from "./logo.svg";
import { LanguageMenu, SchemeButton } from "./Preferences";
import { forgetDrafts } from "./saved";
import { ProblemNotice } from "./states";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Classmesh`;
  }, [title]);
}

export function TopBar({ children }: { children?: ReactNode }) {
  return (
    <header className="topbar">
      <Link href="/" className="brand">
        <img src={logo} alt="" /> Classmesh
      </Link>
      <LanguageMenu />
      <SchemeButton />
      {children}
    </header>
  );
}

/** The frame of every signed-in page but the class. */
export function Shell(props: { title: string; className?: string; children: ReactNode }) {
  const m = useMessages();
  const { owns } = useCaller();
  const leaving = useAction();
  useTitle(props.title);
  useEffect(() => {
    scrollTo(0, 0);
  }, []);
  const signOut = async () => {
    const reply = await fetch("/signout", { method: "POST" });
    if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
    signedOut.set(true);
    forgetDrafts();
  };
  return (
    <>
      <TopBar>
        {owns && (
          <Link href="/settings" className="icon-btn" aria-label={m.settings.title} title={m.settings.title}>
            <Settings />
          </Link>
        )}
        <IconButton label={m.app.signOut} onClick={() => leaving.run(signOut)}>
          <LogOut />
        </IconButton>
      </TopBar>
      <main className={`page ${props.className ?? ""}`}>
        <ProblemNotice problem={leaving.problem} onDismiss={leaving.clear} />
        {props.children}
      </main>
    </>
  );
}
