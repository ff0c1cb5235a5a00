import { fromJsonString } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { type Material, MaterialSchema } from "../gen/classmesh/v1/material_service_pb";

/** Sends a file with XMLHttpRequest, because fetch cannot report how much of a body has gone. */
export function upload(
  file: File,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Material> {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/uploads?name=${encodeURIComponent(file.name)}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.upload.onprogress = (event) => onProgress(event.total ? event.loaded / event.total : 1);
    request.onload = () => resolve(request);
    request.onerror = request.onabort = () => reject(new ConnectError("upload failed", Code.Unavailable));
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  }).then((reply) => {
    const lenient = { ignoreUnknownFields: true };
    if (reply.status === 200) return fromJsonString(MaterialSchema, reply.response, lenient);
    // A proxy in front of the gateway answers with a page of its own.
    const details = reply.getResponseHeader("content-type")?.includes("json")
      ? [{ desc: ProblemSchema, value: fromJsonString(ProblemSchema, reply.response, lenient) }]
      : [];
    throw new ConnectError(`HTTP ${reply.status} ${reply.statusText}`, Code.Unknown, undefined, details);
  });
}
