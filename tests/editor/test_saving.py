import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

DOCUMENT = "**/api/documents/*"
# A route would not stop the last save that a closing page sends.
CUT_OFF = "() => { window.fetch = () => Promise.reject(new TypeError()); }"


def texts(archive):
    return sorted(document["snippet"] for document in archive.get("api/documents").json()["documents"])


@pytest.fixture
def story(archive):
    document = {"id": "قسم/1", "title": "خبر", "text": "أصل", "date": "2020-02-03", "metadata": {"desk": "local"}}
    return archive.post("api/documents", json=document).raise_for_status().json()["id"]


def test_saving_keeps_the_date_and_the_metadata(tab, story):
    editor = tab().open(story)
    editor.write(" مزيد")
    stored = editor.save()
    assert (stored["text"], stored["date"], stored["metadata"]) == ("أصل مزيد", "2020-02-03", {"desk": "local"})


@pytest.mark.parametrize("reloaded", [False, True])
def test_saving_keeps_every_digit_of_a_long_number(tab, archive, reloaded):
    metadata = {"user_id": 1234567890123456789, "thread": [{"id": -(2**53) - 1}], "likes": 3, "share": 0.1}
    archive.put("api/documents/post", json={"text": "أصل", "metadata": metadata}).raise_for_status()
    editor = tab().open("post")
    if reloaded:
        editor.page.evaluate(CUT_OFF)
    editor.write(" مزيد")
    if reloaded:
        editor.page.reload()
        expect(editor["#text"]).to_have_text("أصل مزيد")
    stored = editor.save()
    assert (stored["text"], stored["metadata"]) == ("أصل مزيد", metadata)


def test_work_that_never_reached_the_server_survives_a_reload(editor, expected_errors):
    expected_errors.append("ERR_FAILED")
    editor.page.route(DOCUMENT, lambda route: route.abort())
    editor.page.evaluate(CUT_OFF)
    editor.write("كلمات لم تُحفظ")
    editor.page.reload()
    expect(editor["#text"]).to_have_text("كلمات لم تُحفظ")
    editor.expect_status("waiting")
    editor.page.unroute(DOCUMENT)
    assert editor.save()["text"] == "كلمات لم تُحفظ"
    assert editor.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []


def test_another_tab_saves_a_draft_only_once_its_page_is_gone(tab, archive):
    first = tab().open()
    first.page.evaluate(CUT_OFF)
    first.write("مسودة")
    first.keyboard.press("Control+s")
    first.expect_status("waiting")
    second = tab().open()
    second["#to-archive"].click()
    expect(second["#total"]).to_have_text("لا مستندات")
    first.write(" باقية")
    first.page.goto("about:blank")
    assert texts(archive) == []
    second.page.reload()
    expect(second["#hits .snippet"]).to_have_text(["مسودة باقية"])


def test_a_lost_reply_is_no_conflict(editor, archive, expected_errors):
    expected_errors.extend(["ERR_FAILED", "409"])

    def lose_reply(route):
        route.fetch()
        route.abort()

    editor.page.route(DOCUMENT, lose_reply)
    editor.write("أول")
    editor.expect_status("waiting")
    editor.page.unroute_all(behavior="wait")
    editor.write(" ثان")
    assert editor.save()["text"] == "أول ثان"
    assert texts(archive) == ["أول ثان"]


def test_saving_goes_on_after_a_restart(tab, serve, expected_errors):
    expected_errors.append("ERR_CONNECTION")
    server = serve()
    editor = tab(server).open()
    editor.write("قبل التوقف")
    editor.save()
    server.stop()
    editor.write(" وبعده في دمشق")
    editor.expect_status("waiting")
    expect(editor["#alarm"]).to_contain_text("تعديلاتك محفوظة في هذا المتصفح")
    assert editor.download("text") == "قبل التوقف وبعده في دمشق"
    editor.server = serve("--port", server.port)
    assert editor.stored()["text"] == "قبل التوقف وبعده في دمشق"
    editor.expect_marked(["دمشق"], "place")
    expect(editor["#alarm"]).to_be_hidden()


@pytest.mark.parametrize(("winner", "text"), [("mine", "أصل ثان"), ("theirs", "أصل أول")])
def test_two_tabs_lose_neither_version(tab, story, archive, expected_errors, winner, text):
    expected_errors.append("409")
    first, second = tab().open(story), tab().open(story)
    first.write(" أول")
    first.save()
    second.write(" ثان")
    second.expect_status("conflict")
    assert texts(archive) == ["أصل أول"]

    second.page.reload()
    second["#alarm button"].click()
    expect(second["#conflict mark"]).to_have_text(["ثان", "أول"])
    second[f"#conflict [value={winner}]"].click()
    expect(second["#notices"]).to_contain_text("النسخة الأخرى في الأرشيف")
    expect(second["#text"]).to_have_text(text)
    assert second.stored()["text"] == text
    assert texts(archive) == ["أصل أول", "أصل ثان"]


def test_an_idle_tab_follows_a_change_and_outlives_a_deletion(tab, story, archive, expected_errors):
    expected_errors.append("409")
    editor = tab().open(story)
    archive.put("api/documents/قسم%2F1", json={"text": "جديد"}).raise_for_status()
    editor.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor["#text"]).to_have_text("جديد")
    archive.delete("api/documents/قسم%2F1").raise_for_status()
    editor.write(" باق")
    assert editor.save()["text"] == "جديد باق"
    expect(editor["#notices"]).to_contain_text("حُذف هذا المستند في مكان آخر")


def test_the_token_is_asked_for_once(tab, serve, expected_errors):
    expected_errors.append("401")
    token = "a-long-enough+secret"
    server = serve("--token", token)
    server.client.headers["Authorization"] = f"Bearer {token}"
    editor = tab(server).open()
    editor["#token-value"].fill("wrong")
    editor.keyboard.press("Enter")
    expect(editor["#token-error"]).to_have_text("لم يُقبل الرمز.")
    editor["#token-value"].fill(token)
    editor.keyboard.press("Enter")
    expect(editor["#base"]).not_to_be_empty()
    editor.page.reload()
    editor.write("سري")
    assert editor.save()["text"] == "سري"

    editor.page.evaluate("localStorage.clear()")
    linked = tab(server)
    linked.page.goto(f"{server.url}#token={token}")
    expect(linked["#base"]).not_to_be_empty()
    expect(linked.page).to_have_url(f"{server.url}#write")
