"""The night's one user of the database, off the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

import django
from django.db import connection, connections

from dogdays.sync.processes import Arguments, Pool, T


class Keeper(Protocol):
    async def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T: ...

    async def close(self) -> None: ...


class ThreadKeeper:
    """Starts at once, which suits a few sites."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "keeper")

    async def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)

    async def close(self) -> None:
        await self.call(connections.close_all)
        self._thread.shutdown()


def _connect(database: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "dogdays.django_settings"
    django.setup()
    connection.settings_dict["NAME"] = database


def process_keeper() -> Keeper:
    """For many sites: in a thread, each row written would wait for the event loop to give up the GIL."""
    return Pool(1, partial(_connect, connection.settings_dict["NAME"]), pure=False)
