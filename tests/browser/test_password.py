from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.conftest import PASSWORD

NEW = "two suns and no shade"


def test_a_gm_who_is_not_staff_changes_their_password(page, axe):
    dax = User.objects.create_user("dax", password=PASSWORD)
    page.goto("/")
    page.get_by_role("link", name="change your password").click()
    page.wait_for_url("**/sign-in/?next=/admin/password_change/")
    page.get_by_label("Name").fill("dax")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Old password").fill(PASSWORD)
    for field in page.get_by_label("New password").all():
        field.fill(NEW)
    axe(page)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    dax.refresh_from_db()
    assert dax.check_password(NEW)
