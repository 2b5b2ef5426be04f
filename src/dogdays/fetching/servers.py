"""The cap on requests in flight to one IP address, kept in the broker so that it holds across machines."""

import asyncio
import secrets
import time
from collections.abc import Callable

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from dogdays.fetching.limits import Limits

_POLL = 0.05
_PATIENCE = 2
_LEFT_ALONE_SECONDS = 30  # after a failure
_CONNECTIONS = 32
# A place lapses by the broker's clock, which frees that of a stalled request and of a killed worker alike.
_TAKE = """
for place = 1, ARGV[2] do
  if redis.call('SET', ARGV[1] .. place, ARGV[3], 'NX', 'PX', ARGV[4]) then return ARGV[1] .. place end
end"""
_GIVE_BACK = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


class SharedServers:
    """While the broker is away, each process keeps to its own cap and the night goes on."""

    def __init__(self, broker_url: str, limits: Limits) -> None:
        pool = BlockingConnectionPool.from_url(
            broker_url,
            max_connections=_CONNECTIONS,
            socket_timeout=_PATIENCE,
            socket_connect_timeout=_PATIENCE,
        )
        self._broker, self._limits = Redis.from_pool(pool), limits
        self._away_until = 0.0
        self._giving_back: set[asyncio.Task[object]] = set()

    async def enter(self, ip: str) -> Callable[[], None]:
        """Waits for one of the address's places. The function returned gives it back."""
        holder, lapse = secrets.token_hex(8), round(self._limits.stalled_after * 1000)
        wish = (f"dogdays:server:{ip}:", self._limits.in_flight_per_ip, holder, lapse)
        while time.monotonic() >= self._away_until:
            if place := await self._run(_TAKE, 0, *wish):
                return lambda: self._give_back(place, holder)
            await asyncio.sleep(_POLL)
        return lambda: None

    def _give_back(self, place: object, holder: str) -> None:
        task = asyncio.create_task(self._run(_GIVE_BACK, 1, place, holder))
        self._giving_back.add(task)
        task.add_done_callback(self._giving_back.discard)

    async def _run(self, *script_and_arguments: object) -> object:
        try:
            return await self._broker.execute_command("EVAL", *script_and_arguments)  # type: ignore[no-untyped-call]
        except (RedisError, OSError):
            self._away_until = time.monotonic() + _LEFT_ALONE_SECONDS
            return None

    async def aclose(self) -> None:
        await asyncio.gather(*self._giving_back)
        await self._broker.aclose()
