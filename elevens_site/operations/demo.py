"""Demo players and their games. Every game is legal, and is scored as a real one is."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from elevens_site.accounts.models import Player
from games.engine.shuffle import Dice
from games.engine.solving.appraisal import play_out
from games.lib.database.rows import placeholders
from games.models import Attempt, Race
from games.play.runs import Run
from games.play.writer import Step
from games.races.attempts import epoch_ms
from games.races.ledger import changing

#: Each race has this many different games, which its players share out at their own paces.
SCRIPTS = 12
BATCH = 500
_RECORD = "INSERT INTO games_move (attempt_id, number, text, ms) VALUES "


def demo_players(count: int) -> list[int]:
    players = [
        Player(username=f"Demo {number:03}", password="!", is_demo=True)
        for number in range(Player.objects.filter(is_demo=True).count() + 1, count + 1)
    ]
    for player in players:
        player.derive_keys()
    Player.objects.bulk_create(players)
    return list(Player.objects.filter(is_demo=True).order_by("pk").values_list("pk", flat=True))[
        :count
    ]


def _script(race: Race, chance: random.Random) -> list[str]:
    _, line, _ = play_out(race.variant, race.new_game().position, Dice(chance.getrandbits(64)))
    line = list(race.solution) if chance.random() < 0.5 else line
    if chance.random() < 0.3:
        slip = chance.randrange(len(line))
        line[slip:slip] = [line[slip], "undo"]
    if chance.random() < 0.15:
        line = line[: chance.randrange(1, len(line))]
    return line


def _play(attempt: Attempt, script: list[str], chance: random.Random) -> list[Step]:
    run, steps = Run(attempt), []
    # A player keeps roughly their own pace from day to day.
    pace_ms = (900 + attempt.player_id * 7919 % 1700) * chance.uniform(0.8, 1.3)
    at_ms = run.started_at_ms
    for move in [*script, "resign"]:
        if run.game.status != "won":
            at_ms += 250 + int(pace_ms * chance.lognormvariate(-0.3, 0.6))
            steps.append(run.play(move, at_ms))
    return steps


def play_race(race: Race, player_ids: Sequence[int], chance: random.Random) -> None:
    scripts = [_script(race, chance) for _ in range(SCRIPTS)]
    span = min(timezone.now(), race.closes_at - timedelta(hours=1)) - race.opens_at
    for start in range(0, len(player_ids), BATCH):
        with changing(race.topic) as revision:
            attempts, histories = [], []
            for player_id in player_ids[start : start + BATCH]:
                started_at = race.opens_at + span * chance.random()
                attempt = Attempt(race=race, player_id=player_id, started_at=started_at)
                histories.append(steps := _play(attempt, chance.choice(scripts), chance))
                last = steps[-1]
                attempt.status, attempt.n, attempt.undos = last.status, len(steps), last.undos
                attempt.cleared, attempt.ms = last.cleared, last.score_ms
                attempt.reached_at_ms = epoch_ms(started_at) + last.score_ms
                attempt.revision, attempt.recount = revision, True
                attempts.append(attempt)
            Attempt.objects.bulk_create(attempts)
            with connection.cursor() as cursor:
                for attempt, steps in zip(attempts, histories, strict=True):
                    values = [value for step in steps for value in (attempt.pk, *step[1:4])]
                    cursor.execute(_RECORD + placeholders(4, len(steps)), values)
