import { type FormEvent, useEffect, useRef, useState } from "react";
import { newId } from "../api/clients";
import { useAction } from "../api/hooks";
import { problemOf } from "../api/problem";
import { useMessages } from "../i18n";
import { TopBar, useTitle } from "../ui/Shell";
import { ProblemNotice, Spinner } from "../ui/states";
import { join, spaced } from "./join";
import "./join.css";

export default function JoinPage({ linked = "" }: { linked?: string }) {
  const m = useMessages().shared.join;
  const [code, setCode] = useState(spaced(linked));
  const [name, setName] = useState("");
  const [known, setKnown] = useState("");
  const nameField = useRef<HTMLInputElement>(null);
  const joining = useAction();
  const { run } = joining;
  useTitle(m.title);

  // A link's code is tried at once, so that a stale one says so before a name is typed.
  useEffect(() => {
    if (!linked) return;
    nameField.current?.focus();
    run(async () => {
      try {
        const before = (await join({ requestId: newId(), code: linked, name: "" }))?.name ?? "";
        setKnown(before);
        setName((typed) => typed || before);
      } catch (error) {
        if (problemOf(error).reason !== "NAME_EMPTY") throw error;
      }
    });
  }, [linked, run]);

  const [entering, setEntering] = useState(false);
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (entering) return;
    setEntering(true);
    const joined = await run(async (requestId) => {
      const person = await join({ requestId, code, name });
      // A new page, since every call from here on is made as the guest.
      location.replace(`/guest/${person?.guestRoomId}`);
    }, `${code}\n${name}`);
    setEntering(joined);
  };

  return (
    <>
      <TopBar />
      <main className="page signin join">
        <form className="panel" onSubmit={submit}>
          <h1>{m.title}</h1>
          <label className="field">
            {m.code}
            <input
              className="join-code"
              dir="ltr"
              inputMode="numeric"
              autoComplete="off"
              placeholder="0000 0000"
              required
              value={code}
              onChange={(event) => setCode(event.target.value)}
            />
            <span className="hint">{m.codeHint}</span>
          </label>
          <label className="field">
            {m.name}
            <input
              ref={nameField}
              dir="auto"
              autoComplete="off"
              autoCapitalize="words"
              enterKeyHint="go"
              spellCheck={false}
              required
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <span className="hint">{known && known === name ? m.back : m.nameHint}</span>
          </label>
          <ProblemNotice problem={joining.problem} />
          <button type="submit" className="btn primary large" disabled={entering}>
            {entering && <Spinner />} {m.submit}
          </button>
        </form>
      </main>
    </>
  );
}
