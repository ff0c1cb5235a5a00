import type { VoiceStatus } from "../gen/classmesh/v1/voice_service_pb";
import { useMessages } from "../i18n";

export function Download({ status }: { status: VoiceStatus }) {
  const m = useMessages();
  const share = status.totalBytes ? Number(status.downloadedBytes) / Number(status.totalBytes) : undefined;
  return (
    <>
      {m.voice.downloading} <progress value={share} aria-label={m.voice.downloading} />
      {share !== undefined && <span aria-hidden> {Math.round(share * 100)}%</span>}
    </>
  );
}
