"""Work off the event loop, in processes that may hang or die without harm to the night."""

import asyncio
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, cast

from dogdays.sync.child import LENGTH, framed

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_DEPTH = 4  # calls sent ahead, so that a process never waits for the event loop
_STALLED_SECONDS = 2.0
_SPARE_PROCESSES = 4  # started when all others are stuck on one hard page each


class ProcessDiedError(Exception):
    """The call ran out of time or memory, or crashed its process."""


@dataclass(slots=True)
class _Call:
    work: object  # a function and its arguments
    answer: asyncio.Future[Any]
    passed_on: bool = False


class _Process:
    def __init__(self, pool: "Pool") -> None:
        self.calls: deque[_Call] = deque()
        self.busy_since = time.monotonic()
        self._ready = False
        self._pool = pool
        self._child: asyncio.subprocess.Process | None = None
        self.task = asyncio.create_task(self._run())

    @property
    def stalled(self) -> bool:
        return self._ready and bool(self.calls) and time.monotonic() - self.busy_since > _STALLED_SECONDS

    def send(self, call: _Call) -> None:
        if not self.calls:
            self.busy_since = time.monotonic()
        self.calls.append(call)
        self._write(call.work)

    def _write(self, work: object) -> None:
        if self._child and self._child.stdin and not self._child.stdin.is_closing():
            self._child.stdin.write(framed(work))

    async def _run(self) -> None:
        limits = str(self._pool.seconds), str(self._pool.memory)
        pipe = asyncio.subprocess.PIPE
        try:
            self._child = child = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "dogdays.sync.child", *limits, stdin=pipe, stdout=pipe
            )
            for work in (self._pool.preparation, *(call.work for call in self.calls)):
                self._write(work)
            await self._receive(child)  # if it failed, so will each call, to its own caller
            self._ready, self.busy_since = True, time.monotonic()
            while True:
                self._answer(*await self._receive(child))
        except (asyncio.IncompleteReadError, OSError):
            self._pool.bury(self)
        finally:
            await self._stop()

    async def _receive(self, child: asyncio.subprocess.Process) -> tuple[bool, Any]:
        assert child.stdout
        (length,) = LENGTH.unpack(await child.stdout.readexactly(LENGTH.size))
        answer = await child.stdout.readexactly(length)
        try:
            return cast(tuple[bool, Any], pickle.loads(answer))
        except Exception as error:  # such as a library's exception that cannot be rebuilt
            return False, error

    def _answer(self, succeeded: bool, value: Any) -> None:
        answer = self.calls.popleft().answer
        self.busy_since = time.monotonic()
        if not answer.done():
            (answer.set_result if succeeded else answer.set_exception)(value)
        self._pool.dispatch()

    async def _stop(self) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.close()
            if self.calls:
                with suppress(ProcessLookupError):
                    self._child.kill()
            await self._child.wait()


class Pool:
    """Up to `size` processes, started when first needed. Each runs `prepare` before its first call.

    With `pure`, a call that waits behind a stuck one is also given to another process.
    """

    def __init__(
        self, size: int, prepare: Callable[[], object], *, seconds: float = 0, memory: int = 0, pure: bool
    ) -> None:
        self.seconds, self.memory = seconds, memory
        self.preparation = (prepare, ())
        self._size, self._pure = size, pure
        self._waiting: deque[_Call] = deque()
        self._processes: list[_Process] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._watch: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    async def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Call((function, arguments), answer))
        self.dispatch()
        return await answer

    def warm(self, calls: int, load: Callable[[], object]) -> None:
        """Starts the processes that this many calls will need, while robots.txt is being waited for."""
        while len(self._processes) < min(self._size, 1 + calls // _DEPTH):
            unawaited = asyncio.get_running_loop().create_future()
            unawaited.cancel()  # if loading fails, so will each call, to its own caller
            self._start().send(_Call((load, ()), unawaited))

    def _start(self) -> _Process:
        process = _Process(self)
        self._processes.append(process)
        self._tasks.add(process.task)
        process.task.add_done_callback(self._tasks.discard)
        return process

    def _free_process(self) -> _Process | None:
        working = [process for process in self._processes if not (self._pure and process.stalled)]
        idlest = min(working, key=lambda process: len(process.calls), default=None)
        if idlest and len(idlest.calls) < _DEPTH:
            return idlest
        room = len(working) < self._size and len(self._processes) < self._size + _SPARE_PROCESSES
        return self._start() if room else None

    def dispatch(self) -> None:
        while self._waiting and (process := self._free_process()):
            call = self._waiting.popleft()
            if not call.answer.done():
                process.send(call)
        if self._pure and not self._watch and any(process.calls for process in self._processes):
            self._watch = asyncio.get_running_loop().call_later(_STALLED_SECONDS / 2, self._free_the_stuck)

    def _free_the_stuck(self) -> None:
        self._watch = None
        for process in self._processes:
            if process.stalled:
                self._pass_on(list(process.calls)[1:])
        self.dispatch()

    def _pass_on(self, calls: list[_Call]) -> None:
        for call in reversed(calls):
            if not call.passed_on:
                call.passed_on = True
                self._waiting.appendleft(_Call(call.work, call.answer))

    def bury(self, process: _Process) -> None:
        """The call that was running is to blame. Those behind it never started."""
        self._processes.remove(process)
        if process.calls and not (answer := process.calls.popleft().answer).done():
            answer.set_exception(ProcessDiedError())
        self._pass_on(list(process.calls))
        self.dispatch()

    async def close(self) -> None:
        if self._watch:
            self._watch.cancel()
        for process in self._processes:
            process.task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
