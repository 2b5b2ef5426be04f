"""The state that fetching needs, in memory. Fetchers that share one behave like processes on one database."""

import time

from dogdays.fetching.state import Turn
from dogdays.permission.standing import Standing


class MemoryState:
    def __init__(self):
        self.standings: dict[str, Standing] = {}
        self.robots_files = {}
        self.entries = []
        self.free_at: dict[str, float] = {}
        self.retry_at: dict[str, float] = {}
        self.busy: set[str] = set()

    async def take_turn(self, site):
        free_at, retry_at = self.free_at.get(site, 0), self.retry_at.get(site, 0)
        granted = site not in self.busy and free_at <= time.time()
        if granted:
            self.busy.add(site)
        return Turn(granted, free_at, retry_at, self.standings.get(site, Standing()))

    def end_turn(self, site, free_at, retry_at=0):
        self.busy.remove(site)
        self.free_at[site] = free_at
        self.retry_at[site] = retry_at or self.retry_at.get(site, 0)

    async def standing(self, site):
        return self.standings.get(site, Standing())

    async def robots(self, origin):
        return self.robots_files.get(origin)

    def keep_robots(self, origin, robots):
        self.robots_files[origin] = robots

    def log(self, entry):
        self.entries.append(entry)
