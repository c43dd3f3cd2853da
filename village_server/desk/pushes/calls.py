"""One request to an address that the owner gave. The address is a secret, and is never quoted."""

import asyncio
import ssl
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import httpx

TIMEOUT = 10.0
HINTS = {
    401: "Check the token.",
    403: "Check the token, and that it may write there.",
    404: "Check the address.",
    429: "Its rate limit is reached.",
}


@cache
def _client() -> "httpx.AsyncClient":
    import httpx  # It takes a tenth of a second, which most villages need never spend.

    # The system's authorities, and no proxy variable may send our requests elsewhere.
    return httpx.AsyncClient(verify=ssl.create_default_context(), trust_env=False, timeout=None)


async def call(method: str, url: str, **options: Any) -> str | None:
    """Gives what went wrong, as a sentence, or None."""
    client = await asyncio.to_thread(_client)
    import httpx

    try:
        async with asyncio.timeout(TIMEOUT), client.stream(method, url, **options) as response:
            status = response.status_code
    except TimeoutError:
        return f"Its server gave no answer in {TIMEOUT:.0f} seconds."
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if "CERTIFICATE" in repr(error):
            return "Its server's certificate is not trusted."
        return "Its server cannot be reached."
    if response.is_success:
        return None
    hint = "Give the address that it leads to." if 300 <= status < 400 else HINTS.get(status, "")
    return f"Its server answered {status}. {hint}".strip()
