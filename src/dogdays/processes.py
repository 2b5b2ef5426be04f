"""Calls in other processes, which may hang, crash or run out of memory without harm to the caller."""

import asyncio
import atexit
import fcntl
import gc
import math
import multiprocessing
import os
import pickle
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar, TypeVarTuple, cast

import pebble

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Call = tuple[Callable[..., object], tuple[object, ...]]

# The limits of the sandbox, in which documents are read.
MOST_SECONDS = 90.0
MOST_MEMORY = 2_000_000_000

START_METHOD = "spawn"  # a fork would copy the caller's threads, sockets and database connection
pebble.CONSTS.sleep_unit = 0.03  # closing a pool takes this long
_SENT_AHEAD = 4  # calls for each process, so that it never waits for the event loop
_STUCK_SECONDS = 2.0
_BATCH, _FILLING_SECONDS = 16, 0.05
_sandboxed = False


class ProcessDiedError(Exception):
    """The call ran out of time or memory, or crashed its process."""


class Pool:
    """`size` processes, started when first needed. Each runs `prepare` before its first call.

    While all of them are stuck, waiting calls go to up to `spares` more, and so may run twice.
    """

    def __init__(
        self, size: int, prepare: Callable[[], object], seconds: float | None = None, spares: int = 0
    ) -> None:
        self.size, self._prepare, self._seconds = size, prepare, seconds
        self.backlog = 0  # calls that are not answered yet
        self._pool: pebble.ProcessPool | None = None
        self._spare = Pool(1, prepare, seconds, spares - 1) if spares else None
        self._sent = asyncio.Semaphore(size * _SENT_AHEAD + spares)
        self._stuck_at = math.inf

    def submit(self, function: Callable[..., object], *arguments: object) -> Future[bytes]:
        if not (self._pool and self._pool.active):  # pebble gives up when an idle process is killed
            self._stop()
            context = multiprocessing.get_context(START_METHOD)
            self._pool = pebble.ProcessPool(self.size, 0, _start, [self._prepare], context)
            try:
                self.submit(os.getpid)  # until this is answered, the pool is starting and not stuck
            except (BrokenExecutor, OSError) as error:
                self._stop()
                raise ProcessDiedError(f"No process could be started: {error.__cause__ or error}") from error
        future = self._pool.schedule(_run, (function, arguments), timeout=self._seconds)
        future.add_done_callback(self._note_answer)
        return future

    def _note_answer(self, _: object) -> None:
        self._stuck_at = time.monotonic() + _STUCK_SECONDS

    async def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """A caller that is cancelled leaves the call running, so no transaction is cut short."""
        if not self.backlog:  # time spent idle does not count as being stuck
            self._stuck_at = max(self._stuck_at, time.monotonic() + _STUCK_SECONDS)
        self.backlog += 1
        try:
            async with self._sent:
                if not self._stuck() and (future := await self._answered(self.submit(function, *arguments))):
                    return cast(T, _result(future))
                if self._spare:
                    return await self._spare.call(function, *arguments)
                raise ProcessDiedError
        finally:
            self.backlog -= 1

    def _stuck(self) -> bool:
        return self._spare is not None and time.monotonic() > self._stuck_at

    async def _answered(self, future: Future[bytes]) -> Future[bytes] | None:
        """None if the call waits behind stuck ones, or was lost with the whole pool."""
        pool, loop, woken = self._pool, asyncio.get_running_loop(), asyncio.Event()
        future.add_done_callback(lambda _: loop.call_soon_threadsafe(woken.set))
        while not future.done():
            if not (pool and pool.active) or (self._stuck() and not future.running()):
                return None
            timer = loop.call_later(_STUCK_SECONDS / 2, woken.set)
            await woken.wait()
            timer.cancel()
            woken.clear()
        return None if isinstance(future.exception(), BrokenExecutor) else future

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
        self._pool, self._stuck_at = None, math.inf

    def close(self) -> None:
        self._stop()
        if self._spare:
            self._spare.close()


class BatchingPool(Pool):
    """Once calls queue up, they travel in batches: a message to a process costs as much as a small page.

    If a batch fails, its calls are sent again one by one, so that a crash still costs only its own.
    """

    waiting = 0  # calls, in batches or not
    _open: tuple[list[Call], asyncio.Task[list[bytes]]] | None = None

    async def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self.waiting += 1
        try:
            if self.waiting > self.size * _BATCH:
                calls, sending = self._open = self._open or self._new_batch()
                position = len(calls)
                calls.append((function, arguments))
                self._open = self._open if len(calls) < _BATCH else None
                answers = await asyncio.shield(sending)
                if position < len(answers):
                    return cast(T, _unpickled(answers[position]))
            return await super().call(function, *arguments)
        finally:
            self.waiting -= 1

    def _new_batch(self) -> tuple[list[Call], asyncio.Task[list[bytes]]]:
        calls: list[Call] = []
        return calls, asyncio.create_task(self._send(calls))

    async def _send(self, calls: list[Call]) -> list[bytes]:
        await asyncio.sleep(_FILLING_SECONDS)
        if self._open and self._open[0] is calls:
            self._open = None
        try:
            return await super().call(_run_batch, calls)
        except ProcessDiedError:
            return []


def in_sandbox(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """One call under the sandbox's limits: in this process if it has them already, or else in a new one."""
    if _sandboxed:
        return function(*arguments)
    pool = Pool(1, enter_sandbox, MOST_SECONDS)
    try:
        return cast(T, _result(pool.submit(function, *arguments)))
    finally:
        pool.close()


class WarmSandbox:
    """For a person who tries one thing after another: its process stays for some minutes after a call."""

    IDLE_SECONDS = 600

    def __init__(self) -> None:
        self._pool, self._lock = Pool(1, enter_sandbox, MOST_SECONDS), threading.Lock()
        self._timer: threading.Timer | None = None
        atexit.register(self.close)

    def start(self, function: Callable[[], object]) -> None:
        """Without waiting for it."""
        if self._lock.acquire(blocking=False):
            try:
                self._pool.submit(function)
            finally:
                self._release()

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """While it is busy, a call gets a process of its own."""
        if not self._lock.acquire(blocking=False):
            return in_sandbox(function, *arguments)
        try:
            return cast(T, _result(self._pool.submit(function, *arguments)))
        finally:
            self._release()

    def _release(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(self.IDLE_SECONDS, self.close)
        self._timer.daemon = True
        self._timer.start()
        self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._pool.close()


def enter_sandbox() -> None:
    global _sandboxed
    _sandboxed = True
    os.nice(10)  # the event loop, the database writer and the site all go first
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
        most = MOST_MEMORY if ceiling < 0 else min(MOST_MEMORY, ceiling)
        resource.setrlimit(resource.RLIMIT_AS, (most, ceiling))
    # Python's own log stays. What a native library prints as it crashes could quote the document.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def _start(prepare: Callable[[], object]) -> None:
    _end_with_parent()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler would wait for C code that hangs
    os.dup2(2, 1)  # a library that prints must not spoil a command's output
    gc.set_threshold(25_000, 0, 20)  # a page makes many small objects, and its outline is cyclic
    prepare()


def _end_with_parent() -> None:
    """The parent's death closes the sentinel pipe. The system then sends SIGIO, which ends even a hang."""
    parent = multiprocessing.parent_process()
    assert parent
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    if not parent.is_alive():
        os._exit(1)


def _run(function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
    """Pickled here, since in pebble an answer that cannot be unpickled would fail the whole pool."""
    try:
        return pickle.dumps((function(*arguments), None), pickle.HIGHEST_PROTOCOL)
    except MemoryError:
        os._exit(1)  # what is left of this process cannot be trusted
    except Exception as error:
        return pickle.dumps((None, error))


def _run_batch(calls: list[Call]) -> list[bytes]:
    """After a slow call it stops, since the time limit is meant for one."""
    answers, stop_at = [], time.monotonic() + _STUCK_SECONDS / 2
    for call in calls:
        answers.append(_run(*call))
        if time.monotonic() > stop_at:
            break
    return answers


def _result(future: Future[bytes]) -> Any:
    if failure := future.exception():
        raise ProcessDiedError from failure
    return _unpickled(future.result())


def _unpickled(answer: bytes) -> Any:
    value, error = pickle.loads(answer)
    if error is not None:
        raise error
    return value
