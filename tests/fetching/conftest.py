from contextlib import AsyncExitStack

import pytest

from dogdays.fetching.fetcher import Fetcher
from dogdays.fetching.limits import Limits
from tests.support.sites import NETWORKS
from tests.support.state import MemoryState


@pytest.fixture
def state():
    return MemoryState()


@pytest.fixture
async def start(state):
    """Starts a fetcher. Several stand for several processes."""
    async with AsyncExitStack() as stack:

        async def start(networks=NETWORKS, tls=None, servers=None, **limits):
            agent, figures = "DogDays/1.0 (+https://calendar.example/)", Limits(**{"pause": 0.005} | limits)
            fetcher = Fetcher(agent, "DogDays", networks, state, figures, tls, servers)
            return await stack.enter_async_context(fetcher)

        yield start


@pytest.fixture
async def visit(start):
    return (await start()).visit(7)
