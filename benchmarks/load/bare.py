"""The baseline: the least that a stored, shared move can cost on this stack.

It uses the site's database threads, connection pool and channel layer.
"""

import json
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import models, transaction

from portal.core.database_threads import in_database_thread


class BareTable(models.Model):
    class Meta:
        app_label = "load"

    def __str__(self) -> str:
        return str(self.pk)


class BareMove(models.Model):
    table = models.ForeignKey(BareTable, models.DO_NOTHING)
    move = models.TextField()

    class Meta:
        app_label = "load"

    def __str__(self) -> str:
        return self.move


@transaction.atomic
def store(table_id: int, move: str) -> int:
    table = BareTable._default_manager.select_for_update().get(pk=table_id)
    return int(BareMove._default_manager.create(table=table, move=move).pk)


class BareConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: Any) -> None:
        """As in the site's consumer, without Channels' trip to its one database thread."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.table_id = int(self.scope["path"].split("/")[3])
        self.groups = [f"bare.{self.table_id}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(_match(0))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request = json.loads(text_data or "")
        if "move" not in request:
            return await self.send('{"type": "pong"}')
        text = _match(await in_database_thread(store, self.table_id, request["move"]))
        return await self.channel_layer.group_send(self.groups[0], {"type": "relay", "text": text})

    async def relay(self, message: dict[str, str]) -> None:
        await self.send(message["text"])


def _match(version: int) -> str:
    return json.dumps({"type": "match", "match": {"version": version}})
