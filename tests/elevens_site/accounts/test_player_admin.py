from django.contrib.admin.models import LogEntry

from games.races import moderation
from tests.support.racing import guest, member


def test_a_ban_reports_and_logs_only_the_players_that_it_changed(client, clock):
    client.force_login(member("Boss", is_staff=True, is_superuser=True))
    fresh, banned = guest(), guest()
    moderation.ban(banned)
    fields = {"action": "ban", "_selected_action": [fresh.pk, banned.pk]}
    assert "Banned. (1)" in client.post("/admin/accounts/player/", fields, follow=True).text
    assert LogEntry.objects.get().object_id == str(fresh.pk)
