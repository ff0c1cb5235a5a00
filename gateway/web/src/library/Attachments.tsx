import { FileText } from "lucide-react";
import { explain, useMessages } from "../i18n";
import { Notice, Spinner } from "../ui/states";
import type { useUploads } from "./useUploads";

export function Attachments({ uploads }: { uploads: ReturnType<typeof useUploads> }) {
  const m = useMessages();
  return (
    <div className="attachments">
      {uploads.attached.map(({ id, name, pages, characters, gaps }) => (
        <Notice
          key={id}
          tone={gaps.length ? "warn" : "info"}
          icon={<FileText />}
          dismissLabel={m.composer.remove(name)}
          onDismiss={() => uploads.remove(id)}
        >
          <strong>{name}</strong>{" "}
          <span className="hint">{pages ? m.composer.pages(pages) : m.composer.characters(characters)}</span>
          {gaps.map((gap) => (
            <p key={gap}>{gap}</p>
          ))}
        </Notice>
      ))}
      {uploads.sending.map((item) => {
        const retry = () => {
          uploads.cancel(item);
          uploads.add([item.file]);
        };
        return (
          <Notice
            key={item.key}
            tone={item.problem ? "bad" : "info"}
            icon={item.problem ? undefined : <Spinner />}
            dismissLabel={m.composer.remove(item.file.name)}
            onDismiss={() => uploads.cancel(item)}
            onRetry={item.problem?.retryable ? retry : undefined}
          >
            <strong>{item.file.name}</strong>{" "}
            {item.problem ? (
              <p>{explain(m, item.problem)}</p>
            ) : item.share < 1 ? (
              <progress value={item.share} aria-label={m.composer.uploading} />
            ) : (
              <span className="hint">{m.composer.reading}</span>
            )}
          </Notice>
        );
      })}
    </div>
  );
}
