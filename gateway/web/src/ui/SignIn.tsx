import { KeyRound } from "lucide-react";
import { type FormEvent, useState } from "react";
import { school } from "../api/clients";
import { useAction } from "../api/hooks";
import { useMessages } from "../i18n";
import { TopBar, useTitle } from "./Shell";
import { Notice, ProblemNotice, Spinner } from "./states";

/** Only the token is taken from a link, so pasting one never leads away from this server. */
function tokenIn(pasted: string): string {
  return pasted.match(/[?&]token=([^&#\s]+)/)?.[1] ?? encodeURIComponent(pasted.trim());
}

export function SignIn() {
  const m = useMessages();
  const [pasted, setPasted] = useState("");
  const action = useAction();
  useTitle(m.signIn.title);

  const submit = (event: FormEvent) => {
    event.preventDefault();
    action.run(async () => {
      await fetch(`/signin?token=${tokenIn(pasted)}`, { redirect: "manual" });
      await school.getCaller({});
      location.replace(location.pathname === "/signin" ? "/" : location.pathname);
    });
  };
  const unreachable = action.problem?.reason === "SERVER_UNREACHABLE";
  const refused = action.problem ? !unreachable : location.search.includes("signin=");

  return (
    <>
      <TopBar />
      <main className="page signin">
        <form className="panel" onSubmit={submit}>
          <div className="blank-icon">
            <KeyRound />
          </div>
          <h1>{m.signIn.title}</h1>
          <p className="muted">{m.signIn.text}</p>
          <label className="field">
            {m.signIn.field}
            <input
              value={pasted}
              onChange={(event) => setPasted(event.target.value)}
              autoComplete="off"
              required
            />
          </label>
          {refused && <Notice tone="bad">{m.signIn.refused}</Notice>}
          {unreachable && <ProblemNotice problem={action.problem} />}
          <button type="submit" className="btn primary large" disabled={action.busy}>
            {action.busy && <Spinner />} {m.signIn.submit}
          </button>
          <a className="btn large" href="/join">
            {m.shared.join.link}
          </a>
        </form>
      </main>
    </>
  );
}
