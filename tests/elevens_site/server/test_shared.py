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
