import { BookOpen, Search } from "lucide-react";
import { useState } from "react";
import { useCaller } from "../api/caller";
import { useMessages } from "../i18n";
import { Shell } from "../ui/Shell";
import { Blank, ProblemNotice, Spinner } from "../ui/states";
import { Composer } from "./Composer";
import { LessonCard } from "./LessonCard";
import { useLibrary } from "./useLibrary";
import "./library.css";

export default function LibraryPage() {
  const m = useMessages();
  const { teaches } = useCaller();
  const [query, setQuery] = useState("");
  const library = useLibrary(query.trim());

  return (
    <Shell title={m.app.library} className="library">
      {teaches && <Composer />}
      <section aria-labelledby="shelf-title">
        <header className="shelf-head">
          <h2 id="shelf-title" className="section-title">
            {m.library.lessons}
          </h2>
          <label className="search">
            <Search />
            <input
              type="search"
              aria-label={m.library.search}
              placeholder={m.library.search}
              value={query}
              onChange={(event) => setQuery(event.target.value)}
            />
          </label>
        </header>
        <ProblemNotice problem={library.problem} onRetry={library.reload} />
        <ul className="shelf plain-list" aria-busy={!library.lessons}>
          {library.lessons?.map((lesson) => (
            <LessonCard key={lesson.id} lesson={lesson} onChanged={library.reload} />
          ))}
          {!library.lessons &&
            !library.problem &&
            [1, 2, 3].map((n) => <li key={n} className="thumb skeleton" />)}
        </ul>
        {library.lessons?.length === 0 &&
          (library.query ? (
            <Blank icon={<Search />} title={m.library.noMatch(library.query)} text={m.library.noMatchText} />
          ) : (
            <Blank
              icon={<BookOpen />}
              title={m.library.empty}
              text={teaches ? m.library.emptyText : undefined}
            />
          ))}
        {library.hasMore && (
          <button
            type="button"
            className="btn shelf-more"
            disabled={library.loadingMore}
            onClick={library.more}
          >
            {library.loadingMore && <Spinner />} {m.library.more}
          </button>
        )}
      </section>
    </Shell>
  );
}
