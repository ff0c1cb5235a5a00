import { createContext, use } from "react";
import { Access } from "../gen/classmesh/v1/common_pb";
import type { Caller } from "../gen/classmesh/v1/school_service_pb";

export const CallerContext = createContext<{ caller: Caller; refresh: () => Promise<void> } | null>(null);

export function useCaller() {
  const context = use(CallerContext);
  if (!context) throw new Error("useCaller needs a signed-in caller");
  const { person, modelConnected } = context.caller;
  return {
    personId: person?.id ?? "",
    teaches: person?.access === Access.TEACHER || person?.access === Access.OWNER,
    owns: person?.access === Access.OWNER,
    guest: !!person?.guestRoomId,
    modelConnected,
    refresh: context.refresh,
  };
}
