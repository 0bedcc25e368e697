import asyncio

from adapters.budget import ReadBudget


async def is_kept_waiting(read):
    await asyncio.sleep(0.01)
    return not read.done()


async def test_a_read_past_the_budget_waits_until_someone_wants_its_result():
    budget, awaited = ReadBudget(2, 3600), asyncio.Event()
    await budget.take(awaited)
    await budget.take(awaited)
    third = asyncio.create_task(budget.take(awaited))
    assert await is_kept_waiting(third)
    awaited.set()
    await third


async def test_live_reads_never_wait_but_use_up_the_budget():
    budget = ReadBudget(2, 3600)
    for _ in range(5):
        await budget.take(None)
    background = asyncio.create_task(budget.take(asyncio.Event()))
    assert await is_kept_waiting(background)
    background.cancel()


async def test_the_budget_comes_back_with_time():
    budget = ReadBudget(1, 0.01)
    async with asyncio.timeout(20):
        assert [await budget.take(asyncio.Event()) for _ in range(3)] == [None] * 3


async def test_slow_reads_get_a_tenth_over_ten_minutes_and_leave_the_rest():
    budget = ReadBudget(1000, 600)
    slowly = budget.turn(paced=True, slow=True)
    for _ in range(100):
        await slowly()
    one_more = asyncio.create_task(slowly())
    assert await is_kept_waiting(one_more)
    await budget.turn(paced=True, slow=False)()
    one_more.cancel()
