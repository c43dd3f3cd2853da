"""Reading request bodies, within the limits and only after the key has been checked."""

import codecs
import re
import zlib
from collections.abc import AsyncIterator, Collection
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request

from village_server import limits
from village_server.errors import explain

Parsed = TypeVar("Parsed")
AnyModel = TypeVar("AnyModel", bound=BaseModel)
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"The body is over the limit of {limit // 1_000_000} MB.")


async def _chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    if int(request.headers.get("content-length", 0)) > limit:
        raise _too_large(limit)
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise _too_large(limit)
        yield chunk


async def drop_body(request: Request) -> None:
    async for _ in _chunks(request, limits.DROPPED_BODY_BYTES):
        pass


async def read_body(request: Request, limit: int = limits.BODY_BYTES) -> bytes:
    body = b"".join([chunk async for chunk in _chunks(request, limit)])
    encoding = request.headers.get("content-encoding", "identity").lower()
    if encoding == "gzip":
        body = _inflate(body, limit)
    elif encoding != "identity":
        raise HTTPException(415, "A body may be plain or gzip.")
    return body.removeprefix(codecs.BOM_UTF8)


def _inflate(body: bytes, limit: int) -> bytes:
    inflater = zlib.decompressobj(wbits=31)
    try:
        inflated = inflater.decompress(body, limit + 1)
    except zlib.error:
        raise HTTPException(400, "The body is not valid gzip.") from None
    if len(inflated) > limit:
        raise _too_large(limit)
    if not inflater.eof or inflater.unused_data:
        raise HTTPException(400, "The body is not one whole gzip stream.")
    return inflated


def parse(body: bytes, adapter: TypeAdapter[Parsed], known: Collection[str]) -> Parsed:
    """`known` holds the field names that an error may repeat."""
    try:
        return adapter.validate_json(body)
    except ValidationError as error:
        # Nothing valid is anywhere near the limit, so only a refused body need be measured.
        if _is_too_deep(body):
            raise HTTPException(400, f"The JSON is over {limits.JSON_DEPTH} levels deep.") from None
        is_json = error.errors(include_input=False)[0]["type"] != "json_invalid"
        raise HTTPException(422 if is_json else 400, explain(error, known)) from None


def parse_as(body: bytes, model: type[AnyModel], known: Collection[str]) -> AnyModel:
    """As `parse`, for a model that is built only when it is first needed."""
    parsed: AnyModel = parse(body, _adapter_of(model), known)
    return parsed


@cache
def _adapter_of(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _is_too_deep(body: bytes) -> bool:
    steps = (bool(found[1]) - bool(found[2]) for found in _STRING_OR_BRACKET.finditer(body))
    return any(depth > limits.JSON_DEPTH for depth in accumulate(steps))
