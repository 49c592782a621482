from playwright.sync_api import expect

from tests.support.site import PASSWORD

RUDE_WINNER = """
from games.models import Race
from games.models.races import today
from tests.support.racing import member, play
race = Race.objects.get(game="elevens", day=today())
print(play(member("Rude Rita"), race, pace_ms=100).player_id)
"""


def test_a_report_reaches_a_moderator_who_renames_and_voids(site, open_page):
    site.make_admin()
    profile = f"/players/{site.manage('shell', '-v0', '-c', RUDE_WINNER).stdout.strip()}/"
    visitor = open_page(site, profile)
    visitor.get_by_role("link", name="Report").click()
    visitor.get_by_role("button", name="A rude or fake name").click()
    expect(visitor.get_by_role("status")).to_contain_text("A moderator will look at it.")

    boss = open_page(site, "/admin/moderation/report/")
    boss.locator("[name=username]").fill("Boss")
    boss.locator("[name=password]").fill(PASSWORD)
    boss.locator("[name=password]").press("Enter")
    boss.get_by_role("button", name="Rename").click()
    boss.get_by_role("button", name="Void").click()
    expect(boss.get_by_text("Nothing is waiting for you.")).to_be_visible()
    visitor.reload()
    expect(visitor.get_by_role("heading", level=1)).not_to_contain_text("Rude Rita")
