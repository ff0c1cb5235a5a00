import { lazy, Suspense, useCallback, useDeferredValue, useMemo } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { CallerContext } from "./api/caller";
import { guestOf, school, signedOut } from "./api/clients";
import { useLoad } from "./api/hooks";
import { useMessages } from "./i18n";
import { Boundary } from "./ui/Boundary";
import { Shell } from "./ui/Shell";
import { SignIn } from "./ui/SignIn";
import { Blank, Failure, Loading } from "./ui/states";
import { useStore } from "./ui/store";

const LibraryPage = lazy(() => import("./library/LibraryPage"));
const LessonPage = lazy(() => import("./lesson/LessonPage"));
const ClassPage = lazy(() => import("./class/ClassPage"));
const SettingsPage = lazy(() => import("./settings/SettingsPage"));
const JoinPage = lazy(() => import("./shared/JoinPage"));
const DeskPage = lazy(() => import("./shared/DeskPage"));

export function App() {
  return (
    <Boundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/join/:code?">{({ code }) => <JoinPage linked={code} />}</Route>
          <Route>
            <SignedIn />
          </Route>
        </Switch>
      </Suspense>
    </Boundary>
  );
}

function SignedIn() {
  const m = useMessages();
  // Deferred, so that a page stays on show while the code of the next one loads.
  const path = useDeferredValue(useLocation()[0]);
  const caller = useLoad(useCallback((signal) => school.getCaller({}, { signal }), []));
  const { value, reload } = caller;
  const context = useMemo(() => value && { caller: value, refresh: reload }, [value, reload]);

  if (useStore(signedOut)) return guestOf ? <JoinPage /> : <SignIn />;
  if (!context) return caller.problem ? <Failure problem={caller.problem} onRetry={reload} /> : <Loading />;
  return (
    <CallerContext value={context}>
      <Boundary>
        <Suspense fallback={<Loading />}>
          <Switch location={path}>
            <Route path="/">{context.caller.setupNeeded ? <SettingsPage firstRun /> : <LibraryPage />}</Route>
            <Route path="/lessons/:id">{({ id }) => <LessonPage key={id} id={id} />}</Route>
            <Route path="/class/:id">{({ id }) => <ClassPage key={id} roomId={id} />}</Route>
            <Route path="/class/:id/desk">{({ id }) => <DeskPage key={id} roomId={id} />}</Route>
            <Route path="/guest/:id">{({ id }) => <ClassPage key={id} roomId={id} />}</Route>
            <Route path="/settings">
              <SettingsPage />
            </Route>
            <Route>
              <Shell title={m.app.notFound}>
                <Blank title={m.app.notFound} text={m.app.notFoundText}>
                  <Link className="btn primary" href="/">
                    {m.app.toLibrary}
                  </Link>
                </Blank>
              </Shell>
            </Route>
          </Switch>
        </Suspense>
      </Boundary>
    </CallerContext>
  );
}
