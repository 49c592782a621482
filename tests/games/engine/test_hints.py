from games.engine.practice import HINT_BUDGET, HINT_SLICE, Practice
from games.engine.solving.solver import solve


def test_a_hint_searches_in_short_slices_and_ends_where_one_whole_search_does(monkeypatch):
    practice, endings, looked_at = Practice(), set(), []
    for deal in (3, 4, 17):
        practice.start("eleven-triangle-three", str(deal), "")
        variant = practice.game.variant
        verdict = solve(variant, practice.game.position, HINT_BUDGET)
        with monkeypatch.context() as patch:
            tries = variant.worth_trying
            patch.setattr(
                variant, "worth_trying", lambda at, f=tries: looked_at.append(at) or f(at)
            )
            answer = {"winnable": "searching"}
            while answer["winnable"] == "searching":
                looked_at.clear()
                answer = practice.hint()
                assert len(looked_at) <= HINT_SLICE + 1
        assert answer["winnable"] == {True: "yes", False: "no", None: "unknown"}[verdict.winnable]
        assert verdict.moves[:1] in ([], [answer["move"]])
        endings.add(answer["winnable"])
    assert endings == {"yes", "no", "unknown"}
