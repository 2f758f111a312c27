import pytest

from catalog import stock


@pytest.fixture
def stocked(db):
    stock.add_missing()


@pytest.fixture
def ask(client, db):
    """A calculator's JSON answer."""

    def answer(calculator, status=200, **query):
        response = client.get(f"/tools/{calculator}/", {**query, "format": "json"})
        assert response.status_code == status, response.content
        return response.json()

    return answer
