import { casts } from "../../api/clients";
import { useLoad } from "../../api/hooks";
import type { Cast } from "../../gen/classmesh/v1/agent_pb";

async function load(signal: AbortSignal): Promise<Cast[]> {
  const found: Cast[] = [];
  let pageToken = "";
  do {
    const page = await casts.listCasts({ pageToken }, { signal });
    found.push(...page.casts);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return found;
}

export function useSavedCasts() {
  return useLoad(load);
}
