import pytest

from support.archives import check_searching_and_paging
from support.service import in_process_service


@pytest.mark.anyio
async def test_it_is_searched_filtered_and_paged():
    async with in_process_service(leads=False) as api:
        await check_searching_and_paging(api)
