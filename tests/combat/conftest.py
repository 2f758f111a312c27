from functools import partial

import pytest

from catalog import stock
from tests.combat.tracker_client import Desk


@pytest.fixture
def desk_of(gm, gm_client):
    """Takes what `Game` does, and gives the stored fight as a `Desk`."""
    return partial(Desk.of, gm, gm_client)


@pytest.fixture
def stocked(db):
    stock.add_missing()
