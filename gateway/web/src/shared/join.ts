import { fromJsonString } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { GuestSchema } from "../gen/classmesh/v1/sharing_service_pb";

/** Joins, and keeps the token in a cookie. With no name, it finds the guest that this browser already is. */
export async function join(request: { requestId: string; code: string; name: string }) {
  const reply = await fetch("/join", { method: "POST", body: JSON.stringify(request) });
  const lenient = { ignoreUnknownFields: true };
  if (reply.ok) return fromJsonString(GuestSchema, await reply.text(), lenient).person;
  // A proxy in front of the gateway answers with a page of its own.
  const details = reply.headers.get("content-type")?.includes("json")
    ? [{ desc: ProblemSchema, value: fromJsonString(ProblemSchema, await reply.text(), lenient) }]
    : [];
  throw new ConnectError(`HTTP ${reply.status} ${reply.statusText}`, Code.Unknown, undefined, details);
}

export const spaced = (code: string) => code.replace(/^(\d{4})(\d{4})$/, "$1 $2");
