import type { VoiceStatus } from "../gen/classmesh/v1/voice_service_pb";
import { useMessages } from "../i18n";

export function Download({ status, label }: { status: VoiceStatus; label?: string }) {
  const m = useMessages();
  const text = label ?? m.voice.downloading;
  const share = status.totalBytes ? Number(status.downloadedBytes) / Number(status.totalBytes) : undefined;
  return (
    <>
      {text} <progress value={share} aria-label={text} />
      {share !== undefined && <span aria-hidden> {Math.round(share * 100)}%</span>}
    </>
  );
}
