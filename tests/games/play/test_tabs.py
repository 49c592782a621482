from games.lib import notices
from games.play.tabs import Tab


def test_only_a_tab_that_has_company_announces_its_moves(monkeypatch, cleanup):
    announced, news = [], []
    monkeypatch.setattr(notices, "announce", announced.append)

    def relay():
        while announced:
            topics = {announced.pop()}
            for listener in notices.listeners:
                listener(topics)

    def open_tab(attempt_id, name):
        cleanup.callback((tab := Tab(attempt_id, lambda: news.append(name))).close)
        relay()
        return tab

    first = open_tab(1, "first")
    open_tab(11, "a rival")
    first.moved()
    assert (announced, news) == ([], [])

    open_tab(1, "second")
    news.clear()
    first.moved()
    relay()
    assert news == ["second"]
