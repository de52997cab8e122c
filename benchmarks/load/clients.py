"""The simulated players: each has a socket, pings as a page does, and plays scripted moves."""

import asyncio
import json
import random
import time
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from websockets.asyncio.client import ClientConnection, connect

PING_SECONDS = 20
TIMEOUT = 60
CROWD = 100
"""The spectators at one of the tables."""


@dataclass(slots=True)
class Plan:
    """A stored match to play on. `made` is how many of the script's moves it already has."""

    path: str
    tokens: list[str]
    script: list[tuple[int, str]]
    made: int


@dataclass(frozen=True, slots=True)
class Sample:
    seconds: float
    """From sending the move until the last rival has it."""
    progress: float
    crowded: bool
    ended: bool


class MatchVersion(msgspec.Struct):
    version: int


class Message(msgspec.Struct):
    type: str
    match: MatchVersion | None = None


class Client:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.version = socket, -1
        self.updated: asyncio.Future[float] = asyncio.Future()
        self.tasks = [asyncio.create_task(self.listen()), asyncio.create_task(self.ping())]

    async def listen(self) -> None:
        while True:
            text = await self.socket.recv(decode=False)
            message = msgspec.json.decode(text, type=Message)
            if message.type == "error":
                self.updated.set_exception(RuntimeError(text))
            elif message.match and message.match.version > self.version:
                self.version = message.match.version
                self.updated.set_result(time.perf_counter())

    async def ping(self) -> None:
        await asyncio.sleep(random.uniform(0, PING_SECONDS))
        while True:
            await self.socket.send('{"type": "ping"}')
            await asyncio.sleep(PING_SECONDS)

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await self.socket.close()


class TableClients:
    def __init__(self, plan: Plan, spectators: int) -> None:
        self.plan, self.spectators = plan, spectators
        self.clients: list[Client] = []

    async def open(self, ports: list[int]) -> None:
        """Neighbouring seats are on different web processes."""
        first = random.randrange(len(ports))
        for number, token in enumerate([*self.plan.tokens, *[None] * self.spectators], first):
            socket = await connect(
                f"ws://127.0.0.1:{ports[number % len(ports)]}{self.plan.path}",
                additional_headers={"Authorization": f"Bearer {token}"} if token else None,
                open_timeout=TIMEOUT,
                ping_interval=None,
                proxy=None,
            )
            self.clients.append(client := Client(socket))
            await asyncio.wait_for(client.updated, TIMEOUT)

    async def move(self) -> Sample:
        plan = self.plan
        seat, move = plan.script[plan.made]
        step = sum(mover == seat for mover, _ in plan.script[: plan.made])
        for client in self.clients:
            client.updated = asyncio.Future()
        sent = time.perf_counter()
        await self.clients[seat].socket.send(json.dumps({"move": move, "step": step}))
        async with asyncio.timeout(TIMEOUT):
            updated = [await client.updated for client in self.clients]
        last = max(updated[rival] for rival in range(len(plan.tokens)) if rival != seat)
        progress = plan.made / len(plan.script)
        plan.made += 1
        return Sample(
            last - sent, progress, self.spectators == CROWD, plan.made == len(plan.script)
        )

    async def close(self) -> None:
        for client in self.clients:
            await client.close()


class ClientPool:
    """Keeps a fixed number of sockets and tables open. A spare table replaces a finished one."""

    def __init__(self, plans: list[Plan], tables: int, sockets: int, ports: list[int]) -> None:
        self.ports, self.spares, self.rng = ports, plans[tables:], random.Random(1)
        watching = sockets - CROWD - sum(len(plan.tokens) for plan in plans[:tables])
        counts = [len(range(number, watching, tables - 1)) for number in range(tables - 1)]
        self.rng.shuffle(counts)
        counts.insert(tables // 2, CROWD)
        self.idle = [TableClients(plan, count) for plan, count in zip(plans, counts, strict=False)]

    async def __aenter__(self) -> "ClientPool":
        async def open_each(tables: Iterable[TableClients]) -> None:
            for table in tables:
                await table.open(self.ports)

        unopened = iter(self.idle)
        await asyncio.gather(*(open_each(unopened) for _ in range(4)))
        return self

    async def __aexit__(self, *exception: object) -> None:
        await asyncio.gather(*(table.close() for table in self.idle))

    async def at_rate(self, rate: float, seconds: float) -> list[Sample]:
        """Moves arrive at random times, as independent people's do, whether or not others wait."""
        due = time.perf_counter()
        end, moves = due + seconds, []
        while (due := due + self.rng.expovariate(rate)) < end:
            await asyncio.sleep(due - time.perf_counter())
            moves.append(asyncio.create_task(self.move()))
        return await asyncio.gather(*moves)

    async def top_rate(self, seconds: float, at_once: int = 16) -> float:
        began = time.perf_counter()

        async def keep_moving() -> int:
            made = 0
            while time.perf_counter() < began + seconds:
                await self.move()
                made += 1
            return made

        made = await asyncio.gather(*(keep_moving() for _ in range(at_once)))
        return sum(made) / (time.perf_counter() - began)

    async def move(self) -> Sample:
        while not self.idle:
            await asyncio.sleep(0.01)
        table = self.idle.pop(self.rng.randrange(len(self.idle)))
        sample = await table.move()
        if sample.ended:
            await table.close()
            table = TableClients(self.spares.pop(), table.spectators)
            await table.open(self.ports)
        self.idle.append(table)
        return sample
