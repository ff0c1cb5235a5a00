import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Problem, ProblemSchema } from "../gen/classmesh/v1/common_pb";

/** The server's own account of a failure or, where it gave none, ours. */
export function problemOf(error: unknown): Problem {
  const failure = ConnectError.from(error);
  const [problem] = failure.findDetails(ProblemSchema);
  if (problem) return problem;
  const unreachable = failure.code === Code.Unavailable || failure.cause instanceof TypeError;
  return create(ProblemSchema, {
    reason: unreachable ? "SERVER_UNREACHABLE" : "UNKNOWN",
    message: failure.rawMessage,
    retryable: true,
  });
}

const FINAL = [Code.NotFound, Code.PermissionDenied, Code.Unauthenticated, Code.InvalidArgument];

/** Whether sending the same request again is pointless. */
export function isFinal(error: unknown): boolean {
  return FINAL.includes(ConnectError.from(error).code);
}
