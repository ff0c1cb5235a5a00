import { useEffect, useState } from "react";
import { newId } from "../api/clients";
import { problemOf } from "../api/problem";
import { upload } from "../api/upload";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { useDraft } from "../ui/saved";

/** A document that the server has read. It is kept with the draft, so a reload needs no second upload. */
export interface Attached {
  id: string;
  name: string;
  pages: number;
  characters: number;
  gaps: string[];
}

export interface Sending {
  key: string;
  file: File;
  share: number;
  stop: AbortController;
  problem?: Problem;
}

const NONE: Attached[] = [];

export function useUploads() {
  const [attached, setAttached] = useDraft("materials", NONE);
  const [sending, setSending] = useState<Sending[]>([]);
  const active = sending.some((item) => !item.problem);
  useEffect(() => {
    if (!active) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [active]);

  const cancel = (item: Sending) => {
    item.stop.abort();
    setSending((all) => all.filter(({ key }) => key !== item.key));
  };
  const send = async (file: File) => {
    const item: Sending = { key: newId(), file, share: 0, stop: new AbortController() };
    const update = (change: Partial<Sending>) =>
      setSending((all) => all.map((each) => (each.key === item.key ? { ...each, ...change } : each)));
    setSending((all) => [...all, item]);
    try {
      const { id, pageCount, characterCount, gaps } = await upload(
        file,
        (share) => update({ share }),
        item.stop.signal,
      );
      const read = { id, name: file.name, pages: pageCount, characters: Number(characterCount), gaps };
      setAttached((all) => [...all.filter((each) => each.id !== id), read]);
      cancel(item);
    } catch (error) {
      update({ problem: problemOf(error) });
    }
  };

  return {
    attached,
    sending,
    materialIds: attached.map(({ id }) => id),
    settled: !active,
    add: (files: File[]) => files.forEach(send),
    cancel,
    remove: (id: string) => setAttached(attached.filter((each) => each.id !== id)),
    clear: () => setAttached(NONE),
  };
}
