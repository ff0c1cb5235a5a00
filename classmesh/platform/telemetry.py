"""Traces and logs. Neither holds what learners or models wrote."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import structlog
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from structlog.typing import EventDict

from classmesh.platform.errors import ClassmeshError, internal

log: structlog.stdlib.BoundLogger = structlog.get_logger()
_propagator = TraceContextTextMapPropagator()


@cache
def _exporter() -> BatchSpanProcessor | None:
    if not any(os.environ.get(f"OTEL_EXPORTER_OTLP_{key}") for key in ("ENDPOINT", "TRACES_ENDPOINT")):
        return None
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

    return BatchSpanProcessor(OTLPSpanExporter())


@cache
def _tracer(service: str) -> trace.Tracer:
    """Each service has its own provider, so a trace looks the same from one process as from nine."""
    resource = Resource.create({"service.name": f"classmesh-{service}", "service.namespace": "classmesh"})
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    if exporter := _exporter():
        provider.add_span_processor(exporter)
    return provider.get_tracer("classmesh")


def flush_traces() -> None:
    if exporter := _exporter():
        exporter.force_flush(timeout_millis=2000)


@contextmanager
def as_service(service: str) -> Iterator[None]:
    """Names the service in the spans and logs of this block, and of every task that it starts."""
    with structlog.contextvars.bound_contextvars(service=service):
        yield


@contextmanager
def span(
    name: str,
    attributes: Mapping[str, str | int | float | bool] | None = None,
    *,
    parent: str | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
) -> Iterator[Span]:
    """A span under the current one, or under the traceparent `parent`; an empty one starts a new trace."""
    context = None if parent is None else _propagator.extract({"traceparent": parent}, Context())
    tracer = _tracer(structlog.contextvars.get_contextvars().get("service", "platform"))
    # An exception's text can quote a learner, so only its kind is recorded.
    with tracer.start_as_current_span(
        name, context, kind, attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            current.set_status(StatusCode.ERROR)
            current.set_attribute("error.type", getattr(error, "reason", None) or type(error).__name__)
            raise


def traceparent() -> str:
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier.get("traceparent", "")


def explained(error: Exception) -> ClassmeshError:
    """The error as callers may see it. An unexpected one is logged by its kind and stack."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, ClassmeshError):
        return error
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("unexpected error", error=type(error).__name__, stack=stack)
    log.debug("text of the unexpected error", text=str(error))
    return internal()


def _add_trace_id(_logger: object, _level: str, event: EventDict) -> EventDict:
    if (context := trace.get_current_span().get_span_context()).is_valid:
        event["trace_id"] = trace.format_trace_id(context.trace_id)
    return event


def set_up_logs(level: str) -> None:
    """Logs to standard error: a JSON object a line, or readable text on a terminal."""
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _add_trace_id,
    ]
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(render, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
