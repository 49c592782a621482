import re

import pytest


def test_strangers_share_the_home_page_but_no_cookie_encoding_or_player(site, visit):
    first, second = visit(site), visit(site)
    plain = visit(site, **{"Accept-Encoding": "identity"})
    pages = [visitor.get("/") for visitor in (first, second, plain)]
    assert [page.headers.get("Content-Encoding") for page in pages] == ["gzip", "gzip", None]
    assert len({page.cookies["csrftoken"] for page in pages}) == 3
    assert {*pages[0].headers} == {*pages[1].headers}

    token = second.http.cookies["csrftoken"]
    second.get("/")
    assert second.http.cookies["csrftoken"] == token
    assert second.sit().play()["n"] == 1
    assert "Back to your race" in second.get("/").text
    assert "Back to your race" not in first.get("/").text
    assert visit(site, Host="elsewhere.example").get("/").status_code == 400


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_shared_form_has_a_token_that_works_for_its_reader_alone(site, visit, encoding):
    people = [visit(site, **{"Accept-Encoding": encoding}) for _ in range(4)]
    people[1].get("/")
    people[2].http.cookies.set("csrftoken", "spoilt", "127.0.0.1")
    pages = [person.get(f"/daily/elevens/?ghost={n}") for n, person in enumerate(people)]
    tokens = [re.search('csrfmiddlewaretoken" value="(.+?)"', page.text)[1] for page in pages]
    assert (
        len({page.text.replace(token, "") for page, token in zip(pages, tokens, strict=True)}) == 1
    )

    def start(person, token):
        form = {"csrfmiddlewaretoken": token}
        return person.http.post("/daily/elevens/start/", data=form).status_code

    assert [start(person, tokens[0]) for person in people[1:]] == [403] * 3
    assert list(map(start, people, tokens)) == [302] * 4
    assert "data-socket" in people[3].get("/daily/elevens/").text
    assert "data-socket" not in visit(site).get("/daily/elevens/").text
