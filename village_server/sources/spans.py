"""The few fields that are read from an OTLP request. Everything else is dropped on parsing."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from google.protobuf import json_format
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1 import trace_pb2

from village_server.errors import VillageError
from village_server.signals.label import to_label

Work = Literal["agent", "tool", "model"]
OPERATIONS: dict[str, Work] = {
    "invoke_agent": "agent",
    "invoke_workflow": "agent",
    "execute_tool": "tool",
    "retrieval": "tool",
    "chat": "model",
    "text_completion": "model",
    "generate_content": "model",
    "embeddings": "model",
}
# Each count under its name and its older name. Cached tokens are already among the input.
TOKENS = (("input_tokens", "prompt_tokens"), ("output_tokens", "completion_tokens"))
MOST_TOKENS = 10**10
UNNAMED = "traced agent"


class Span(NamedTuple):
    service: str
    trace: bytes
    id: bytes
    parent: bytes
    is_root: bool  # Of this process's part of the trace.
    work: Work | None
    is_workflow: bool
    tokens: int | None
    failed: bool
    seconds: float


def spans_in(body: bytes, content_type: str) -> Iterator[Span]:
    for resource in _parse(body, content_type).resource_spans:
        name = _by_key(resource.resource.attributes).get("service.name", AnyValue()).string_value
        is_named = name.strip() and not name.startswith("unknown_service")
        service = to_label(name) if is_named else UNNAMED
        for scope in resource.scope_spans:
            yield from (_read(span, service) for span in scope.spans)


def _parse(body: bytes, content_type: str) -> ExportTraceServiceRequest:
    request = ExportTraceServiceRequest()
    try:
        if content_type == "application/x-protobuf":
            request.ParseFromString(body)
        elif content_type == "application/json":
            message = json.loads(body, object_hook=_with_small_ids)
            json_format.ParseDict({**message}, request, ignore_unknown_fields=True)
        else:
            raise VillageError("Content-Type is application/x-protobuf or application/json.")
    except (DecodeError, json_format.ParseError, ValueError, TypeError, RecursionError):
        raise VillageError("The body is not an OTLP trace request.") from None
    return request


def _with_small_ids(fields: dict[str, Any]) -> dict[str, Any]:
    """OTLP's ids are hex, which protobuf reads as base64. In one case they still compare true."""
    return {
        k: v.lower() if k.endswith("Id") and isinstance(v, str) else v for k, v in fields.items()
    }


def _by_key(attributes: Iterable[KeyValue]) -> dict[str, AnyValue]:
    return {attribute.key: attribute.value for attribute in attributes}


def _read(span: trace_pb2.Span, service: str) -> Span:
    attributes = _by_key(span.attributes)
    operation = attributes.get("gen_ai.operation.name", AnyValue()).string_value
    counts = []
    for names in TOKENS:
        given = (attributes.get(f"gen_ai.usage.{name}") for name in names)
        if value := next((value for value in given if value is not None), None):
            counts.append(min(max(value.int_value, 0), MOST_TOKENS))
    has_remote_parent = span.flags & trace_pb2.SPAN_FLAGS_CONTEXT_IS_REMOTE_MASK
    return Span(
        service=service,
        trace=span.trace_id[:24],
        id=span.span_id[:12],
        parent=span.parent_span_id[:12],
        is_root=not any(span.parent_span_id) or bool(has_remote_parent),
        # Before operations were named, only a model call had usage.
        work="model" if counts and not operation else OPERATIONS.get(operation),
        is_workflow=operation == "invoke_workflow",
        tokens=sum(counts) if counts else None,
        failed=span.status.code == trace_pb2.Status.STATUS_CODE_ERROR or "error.type" in attributes,
        seconds=min(max(span.end_time_unix_nano - span.start_time_unix_nano, 0) / 1e9, 1e9),
    )
