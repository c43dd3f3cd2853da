"""Replies that hold one model."""

from pydantic import BaseModel
from starlette.responses import Response

DONE = {"ok": True}


def json_reply(body: BaseModel) -> Response:
    return Response(body.model_dump_json(), media_type="application/json")
