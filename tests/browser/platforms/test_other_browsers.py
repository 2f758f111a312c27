"""The sample fight in Firefox and WebKit, with a player seated on a phone."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from catalog import stock
from tests.browser.platforms.webdriver import HOST, Window, firefox, webkit
from tests.combat.campaign_scenario import ILSA
from tests.conftest import PASSWORD
from tests.server import Server

LAPTOP, PHONE = (1366, 768), (390, 760)


@pytest.fixture
def origin_and_server(transactional_db):
    stock.add_missing()
    server = Server.on_test_database()
    origin = server.environment["SWGM_PUBLIC_URL"] = f"http://{HOST}:{server.port}"
    with server:
        yield origin, server
    assert "Traceback" not in server.output


@pytest.fixture(params=[firefox, webkit])
def open_window(request, origin_and_server, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    origin, server = origin_and_server

    def open_window(size):
        driver = request.param(server)
        request.addfinalizer(driver.quit)
        return Window(driver, origin, *size)

    return open_window


def press(laptop, *keys):
    laptop.type(*keys)
    laptop.expect_no("[data-busy]")


def open_the_sample(laptop):
    laptop.open("/")
    laptop.find("[name=username]").send_keys("gm")
    laptop.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    laptop.click("a", "Docking bay ambush")
    laptop.expect("#tracker[data-status=live]")
    laptop.collect_errors()


def take_a_seat(laptop, phone):
    laptop.click("button", "Share with players")
    phone.open(laptop.find("#player-link").get_attribute("href"))
    press(laptop, Keys.ESCAPE)
    phone.click("a", "Play my character")
    phone.click("button", ILSA)
    phone.expect("#link-status[data-status=live]")
    phone.expect("#seat", f"Your turn, {ILSA}")
    phone.collect_errors()


def move_on_the_map(laptop, phone):
    """The attack's rings are shown by a `use` element, and everything is scaled by CSS."""
    body = laptop.find(".token.now .body")
    assert 20 < body.rect["width"] < 40
    assert laptop.driver.execute_script("return document.querySelector('#map use').getBBox().width") >= 100
    ActionChains(laptop.driver).drag_and_drop_by_offset(body, 30, 0).perform()
    laptop.expect("#log", f"{ILSA} moves")
    phone.click("#map-tab input")
    phone.expect(".token.now:not([data-x='2.0'])")
    phone.click("[name=tab][value=sheet]")


def attack_from_the_phone(laptop, phone):
    phone.click("#seat button", "Attack")
    phone.click("dialog label", "I roll my own dice")
    phone.click("dialog button", "Attack")
    laptop.expect("#requests", f"{ILSA} attacks Stormtrooper 1")
    press(laptop, "y")
    for asked, number in (("Roll to hit", "19"), ("Roll damage", "20")):
        phone.expect_no("dialog[open]")
        phone.find(f"#{phone.find('#seat label', asked).get_attribute('for')}").send_keys(number)
        phone.click("button", "Send")
    laptop.expect("#order", "14 / 18")


def shoot_back_and_undo(laptop, phone):
    press(laptop, "n")
    phone.expect("#turn", "Stormtrooper 1's turn")
    press(laptop, "9", "d", "20", Keys.ENTER, "10", Keys.ENTER)
    phone.expect("#seat", "35 / 39")
    press(laptop, "u")
    phone.expect("#seat", "39 / 39")


def cancel_a_roll(laptop, phone):
    """A browser that loses which button was pressed would send the damage instead."""
    press(laptop, "9", "d", "20", Keys.ENTER)
    laptop.find("#answer").send_keys("10")
    laptop.click("#cancel")
    laptop.expect_no("#answer")
    press(laptop, "n")
    phone.expect("#turn", "Stormtrooper 2's turn")
    assert phone.has("#seat", "39 / 39")


def roll_the_best(laptop):
    while laptop.has("#answer"):
        count, sides = re.search(r"roll\s+(\d*)d(\d+)", laptop.find("#question label").text).groups()
        press(laptop, str(int(count or 1) * int(sides)), Keys.ENTER)


def win(laptop):
    for _ in range(40):
        if laptop.has("#banners", "No foe is left standing"):
            break
        if laptop.has("#order .acting.side-party"):
            press(laptop, "d", "20", Keys.ENTER)
            roll_the_best(laptop)
        press(laptop, "n")
    laptop.click("#banners button", "Finish the fight")


def test_a_fight_is_played_to_its_end_with_a_seated_phone(gm, open_window):
    laptop, phone = open_window(LAPTOP), open_window(PHONE)
    open_the_sample(laptop)
    take_a_seat(laptop, phone)
    assert phone.driver.execute_script("return isSecureContext") is False
    move_on_the_map(laptop, phone)
    attack_from_the_phone(laptop, phone)
    shoot_back_and_undo(laptop, phone)
    cancel_a_roll(laptop, phone)
    win(laptop)
    phone.expect("#turn", "The fight is over")
    assert (laptop.errors(), phone.errors()) == ([], [])
