import pytest

from dogdays.fetching.outcome import Refused


async def refusal(request):
    with pytest.raises(Refused) as caught:
        await request
    return caught.value
