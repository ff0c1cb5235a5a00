import { type DescMessage, fromJsonString } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { VideoSchema } from "../gen/classmesh/v1/block_pb";
import { ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { MaterialSchema } from "../gen/classmesh/v1/material_service_pb";

type OnProgress = (share: number) => void;

export const upload = (file: File, onProgress: OnProgress, signal: AbortSignal) =>
  send(`/uploads?name=${encodeURIComponent(file.name)}`, MaterialSchema, file, onProgress, signal);

export const uploadVideo = (file: File, onProgress: OnProgress, signal: AbortSignal) =>
  send("/uploads/video", VideoSchema, file, onProgress, signal);

/** Sends a file with XMLHttpRequest, because fetch cannot report how much of a body has gone. */
function send<Reply extends DescMessage>(
  path: string,
  schema: Reply,
  file: File,
  onProgress: OnProgress,
  signal: AbortSignal,
) {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.upload.onprogress = (event) => onProgress(event.total ? event.loaded / event.total : 1);
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(new ConnectError("upload failed", Code.Unavailable));
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  }).then((reply) => {
    const lenient = { ignoreUnknownFields: true };
    if (reply.status === 200) return fromJsonString(schema, reply.response, lenient);
    // A proxy in front of the gateway answers with a page of its own.
    const details = reply.getResponseHeader("content-type")?.includes("json")
      ? [{ desc: ProblemSchema, value: fromJsonString(ProblemSchema, reply.response, lenient) }]
      : [];
    throw new ConnectError(`HTTP ${reply.status} ${reply.statusText}`, Code.Unknown, undefined, details);
  });
}
