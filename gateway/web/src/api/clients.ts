import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { CastService } from "../gen/classmesh/v1/cast_service_pb";
import { LearningService } from "../gen/classmesh/v1/learning_service_pb";
import { LessonService } from "../gen/classmesh/v1/lesson_service_pb";
import { RoomService } from "../gen/classmesh/v1/room_service_pb";
import { SchoolService } from "../gen/classmesh/v1/school_service_pb";
import { SharingService } from "../gen/classmesh/v1/sharing_service_pb";
import { VoiceService } from "../gen/classmesh/v1/voice_service_pb";
import { Store } from "./store";

export const signedOut = new Store(false);

const noticeSignOut: Interceptor = (next) => async (request) => {
  try {
    return await next(request);
  } catch (error) {
    if (ConnectError.from(error).code === Code.Unauthenticated) signedOut.set(true);
    throw error;
  }
};

/** The class whose guest this page is. The browser may also be signed in, and be a guest of other classes. */
export const guestOf = globalThis.location?.pathname.match(/^\/guest\/([\w-]+)/)?.[1];
const guestHeaders: Record<string, string> = guestOf ? { "classmesh-guest-of": guestOf } : {};

const nameClass: Interceptor = (next) => (request) => {
  for (const [name, value] of Object.entries(guestHeaders)) request.header.set(name, value);
  return next(request);
};

const transport = createConnectTransport({
  baseUrl: "/",
  useBinaryFormat: true,
  interceptors: [noticeSignOut, nameClass],
});

export const casts = createClient(CastService, transport);
export const learning = createClient(LearningService, transport);
export const lessons = createClient(LessonService, transport);
export const rooms = createClient(RoomService, transport);
export const school = createClient(SchoolService, transport);
export const sharing = createClient(SharingService, transport);
export const voices = createClient(VoiceService, transport);

/** Not crypto.randomUUID, which is missing on a page served over plain HTTP on a school's network. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function fetchClip(mediaId: string): Promise<Blob> {
  const response = await fetch(`/media/${encodeURIComponent(mediaId)}`, { headers: guestHeaders });
  if (!response.ok) throw new Error(`The clip could not be fetched (${response.status}).`);
  return response.blob();
}
