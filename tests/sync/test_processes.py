import asyncio
import os
import time

import pytest

from dogdays.sync.processes import Pool, ProcessDiedError


@pytest.fixture
async def pool():
    made = Pool(1, os.getpid, seconds=6, memory=500_000_000, pure=True)
    yield made
    await made.close()


async def test_answers_and_errors_reach_their_callers(pool):
    assert await asyncio.gather(*(pool.call(abs, -n) for n in range(50))) == list(range(50))
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.call(int, "x")


async def test_an_answer_that_cannot_be_rebuilt_fails_its_caller_alone(pool):
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.call(eval, "type('Odd', (), {'__reduce__': lambda self: (int, ('x',))})()")
    assert await pool.call(abs, -1) == 1


@pytest.mark.parametrize("call", [(bytearray, 2_000_000_000), (os.abort,)], ids=["memory", "crash"])
async def test_a_dying_call_costs_only_itself(pool, call):
    died, after = await asyncio.gather(pool.call(*call), pool.call(abs, -1), return_exceptions=True)
    assert isinstance(died, ProcessDiedError)
    assert after == 1


async def test_calls_behind_a_hanging_one_do_not_wait_for_its_end(pool):
    hanging = asyncio.ensure_future(pool.call(time.sleep, 600))
    await asyncio.sleep(0)
    assert await asyncio.gather(*(pool.call(abs, -n) for n in range(10))) == list(range(10))
    assert not hanging.done()
    with pytest.raises(ProcessDiedError):
        await hanging
