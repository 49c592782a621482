import re
import socket
from datetime import timedelta

from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from elevens_site.operations.jobs import Job
from tests.support.services import eventually
from tests.support.site import PASSWORD, ROOT

TOKEN = {"Authorization": "Bearer secret"}


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=TOKEN).text)
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def test_failures_outlive_their_process_and_every_alert_has_its_metric(new_site, visit, cleanup):
    refusing = cleanup.enter_context(socket.socket())
    refusing.bind(("127.0.0.1", 0))
    mail = f"smtp://127.0.0.1:{refusing.getsockname()[1]}"
    site = new_site(EMAIL_URL=mail, ELEVENS_METRICS_TOKEN="secret")
    site.make_admin()
    give_address = "Player.objects.update(email='boss@example.com')"
    site.manage("shell", "-c", give_address)
    visit(site).post("/accounts/password_reset/", email="boss@example.com")
    eventually(lambda: scrape(visit(site))["elevens_failed_mails",] == 1)
    site.manage("backup", "--daily", ELEVENS_BACKUPS="7")
    site.stop()

    admin = visit(new_site(like=site))
    admin.post("/admin/login/", username="Boss", password=PASSWORD)
    page = admin.get("/admin/").text
    for line in ("1 failed in the last day", "ConnectionRefusedError", "June 12, 2030", "Tens 200"):
        assert line in page
    metrics = scrape(admin)
    assert metrics["elevens_spare_deals", "tens"] == 200
    assert metrics["elevens_last_backup_timestamp_seconds",] > 0
    alerts = (ROOT / "deploy/alerts.yml").read_text()
    assert set(re.findall(r"elevens_\w+", alerts)) <= {name for name, *_ in metrics}
    site.advance(86_400)
    assert scrape(admin)["elevens_failed_mails",] == 0


def test_a_failed_job_is_shown_until_it_succeeds(clock, client, settings, django_user_model):
    settings.METRICS_TOKEN = "secret"
    client.force_login(django_user_model.objects.create_superuser("Boss", password=PASSWORD))
    for divisor, is_failing in (0, True), (1, False):
        Job("divide", lambda divisor=divisor: 1 / divisor, 1).run_if_due()
        assert scrape(client)["elevens_job_failing", "divide"] == is_failing
        assert ("ZeroDivisionError" in client.get("/admin/").text) == is_failing
        clock.shift(timedelta(minutes=1))

    def down(*query):
        raise OperationalError

    with connection.execute_wrapper(down):
        metrics = scrape(client)
    assert metrics["elevens_database_up",] == 0
    assert ("elevens_page_seconds_count", "200") in metrics
