"""Asking Ollama. Every caller sends one model and one context size, or it would load them anew."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from village_server.story.model.refusals import RefusedError

if TYPE_CHECKING:
    import ollama

    from village_server.story.model.prompts import Prompt

LOOK_AT_LOG = "Its own log says why. Often the model is too large for the memory."
OPTIONS = {"num_ctx": 4_096, "num_predict": 600, "temperature": 0.8}


@dataclass(frozen=True)
class Ollama:
    url: str
    model: str
    timeout: float = 120.0  # Loading a model from a slow disk takes most of a minute.

    async def ask(self, prompt: "Prompt") -> str:
        messages = [
            {"role": "system", "content": prompt.system},
            {"role": "user", "content": prompt.user},
        ]
        async with self._client() as client:
            # Thinking would use up the reply's tokens before any line was written.
            reply = await client.chat(
                self.model, messages, format=prompt.schema, options=OPTIONS, think=False
            )
        return reply.message.content or ""

    async def find_model(self) -> None:
        async with self._client() as client:
            await client.show(self.model)

    @asynccontextmanager
    async def _client(self) -> AsyncIterator["ollama.AsyncClient"]:
        import httpx
        import ollama

        # Nothing is contacted that was not configured: no proxy, and no redirect.
        options = {"trust_env": False, "follow_redirects": False}
        try:
            async with (
                asyncio.timeout(self.timeout),
                ollama.AsyncClient(self.url, **options) as client,
            ):
                yield client
        except TimeoutError:
            raise RefusedError("answer", f"No answer came in {self.timeout:.0f} seconds.") from None
        except ConnectionError:
            raise RefusedError(
                "connect",
                "Nothing answers at Ollama's address. Check that it is running, and its port.",
            ) from None
        except ollama.ResponseError as error:
            if error.status_code == 404:
                remedy = f"Run `ollama pull {self.model}`, or check the address."
                raise RefusedError("find_model", f"Ollama has no such model. {remedy}") from None
            raise RefusedError(
                "answer", f"Ollama answered with status {error.status_code}. {LOOK_AT_LOG}"
            ) from None
        except (httpx.HTTPError, ValueError, TypeError, AttributeError):
            raise RefusedError("answer", "The answer broke off, or was not Ollama's.") from None
