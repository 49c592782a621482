import pickle

from django.core.cache import cache

from elevens_site.storage.memory import SWEEP_EVERY_S, TidyCache


def test_a_write_clears_out_what_has_expired_unread(time_machine, monkeypatch):
    monkeypatch.setattr(TidyCache, "_sweep_at", 0)
    time_machine.move_to(1_000_000, tick=False)
    cache.clear()
    for key, seconds in (("brief", 5), ("long", 3600), ("lasting", None)):
        cache.set(key, 1, seconds)
    time_machine.shift(SWEEP_EVERY_S)
    cache.add("new", 1)
    assert set(cache._cache) == set(map(cache.make_key, ["long", "lasting", "new"]))


def test_what_is_kept_is_a_copy_of_the_pickle_and_reads_back(monkeypatch):
    made, dumps = [], pickle.dumps
    monkeypatch.setattr(pickle, "dumps", lambda *given: made.append(dumps(*given)) or made[-1])
    cache.set("count", 3)
    kept = cache._cache[cache.make_key("count")]
    assert kept == made[0]
    assert kept is not made[0]
    assert cache.get("count") == 3
