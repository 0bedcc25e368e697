"""The client for providers that are reached through LangChain's own integrations."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

from langchain_core.exceptions import IncompleteStreamError
from langchain_core.messages import AIMessage, AIMessageChunk

from agent.models.call import Call
from agent.models.faults import ModelFault
from agent.models.providers import answer, integration_for
from agent.models.providers.errors import catching_unsent, fault_of, is_connection_error
from agent.settings import ModelSettings


class NativeClient:
    def __init__(self, settings: ModelSettings, key: str | None) -> None:
        self._provider = integration_for(settings, key)
        self._name, self._key_name = settings.known_name, settings.key_name

    async def find_name(self) -> str:
        if self._name is None:
            try:
                with catching_unsent():
                    names = sorted(await self._provider.names())
            except Exception as error:
                raise fault_of(error, self._key_name) from None
            if len(names) != 1:
                choices = f"choose from {', '.join(names[:30])}" if names else "it lists none, so load one"
                raise ModelFault(f"Set model.name to one of the server's models: {choices}.")
            self._name = names[0]
        return self._name

    async def generate(self, call: Call) -> AIMessage:
        chunks, text = [], ""
        async with aclosing(self._chunks(call, await self.find_name())) as stream:
            async for chunk in stream:
                chunks.append(chunk)
                call.draft.unseen += answer.unseen(chunk)
                if more := answer.words(chunk):
                    call.draft.update(text := text + more)
        return answer.merge(chunks)

    async def close(self) -> None:
        await self._provider.close()

    async def _chunks(self, call: Call, name: str) -> AsyncGenerator[AIMessageChunk]:
        """A stream that is cut just ends, with no finish reason, so that its words are kept."""
        provider = self._provider
        try:
            with catching_unsent():
                # The tag keeps these raw chunks, reasoning and all, out of LangGraph's stream of messages.
                stream = provider.with_tools(call).astream(
                    provider.messages(call, name), {"tags": ["nostream"]}, **provider.options(call, name)
                )
                async with aclosing(cast(AsyncGenerator[AIMessageChunk], stream)) as chunks:
                    while True:
                        async with asyncio.timeout(provider.chunk_timeout):
                            chunk = await anext(chunks, None)
                        if chunk is None:
                            return
                        yield chunk
        except IncompleteStreamError:
            return
        except Exception as error:  # on a malformed reply, the SDKs raise errors of any kind
            if not (call.draft.text and is_connection_error(error)):
                raise fault_of(error, self._key_name) from None
