"""Refusals: a status and a sentence that names the cause and repeats nothing that was sent."""

import sqlite3
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from village_server.api.callers import note_reason
from village_server.errors import (
    ConflictError,
    LimitError,
    NotFoundError,
    StorageError,
    VillageError,
)

_STATUS: dict[type, int] = {
    NotFoundError: 404,
    ConflictError: 409,
    LimitError: 422,
    StorageError: 507,
}


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        note_reason(request, error.detail)
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, sqlite3.Error):
        error = StorageError(f"The database cannot be used: {error}.")
    note_reason(request, str(error) or "The sender hung up before the end of its report.")
    return JSONResponse({"error": str(error)}, _STATUS.get(type(error), 400))


_REFUSED = (HTTPException, VillageError, ClientDisconnect, sqlite3.Error)
HANDLERS: dict[Any, Any] = dict.fromkeys(_REFUSED, _refuse)
