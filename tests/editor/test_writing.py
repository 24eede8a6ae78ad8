import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

WIDTH = """() => {
    const range = new Range();
    range.selectNodeContents(document.getElementById("text"));
    return range.getBoundingClientRect().width;
}"""


def test_marks_fall_on_the_names_among_emoji_vowels_and_latin(editor):
    text = "😀👨‍👩‍👧 زارَ وفدُ XYZ (2024) القَاهِرَةَ 🎉 ثم أقام ببغداد"
    editor.write(text)
    editor.expect_marked(["القَاهِرَةَ", "بغداد"], "place")
    assert editor.stored()["text"] == text


def test_a_mark_inside_a_word_leaves_its_joining_and_the_caret_alone(editor):
    held = []
    editor.page.route("**/api/analyze", lambda route: held.append(route), times=1)
    with editor.page.expect_request("**/api/analyze"):
        editor.write("أقام الوفد ببغداد")
    editor.keyboard.press("Home")
    unmarked = editor.page.evaluate(WIDTH)
    held[0].continue_()
    editor.expect_marked(["بغداد"], "place")
    assert editor.page.evaluate(WIDTH) == unmarked
    editor.keyboard.insert_text("و")
    assert editor.save()["text"] == "وأقام الوفد ببغداد"


def test_a_late_reply_does_not_mark_newer_text(editor):
    held = []
    editor.page.route("**/api/analyze", lambda route: held.append(route), times=2)
    with editor.page.expect_request("**/api/analyze"):
        editor.write("زرت القاهرة")
    editor.keyboard.press("Control+a")
    editor.keyboard.insert_text("سافرنا صباحا إلى دمشق")
    with editor.page.expect_request("**/api/analyze"):
        held[0].continue_()
    assert editor.marked() == []
    expect(editor.chip("tags", "القاهرة")).to_have_count(0)
    held[1].continue_()
    editor.expect_marked(["دمشق"], "place")


def test_marks_move_with_edits_before_any_reply(editor):
    editor.write("من القاهرة إلى دمشق")
    editor.expect_marked(["القاهرة", "دمشق"], "place")
    editor.page.route("**/api/analyze", lambda route: None)
    editor.keyboard.press("Backspace")
    editor.keyboard.press("Home")
    editor.keyboard.insert_text("😀 سافرت")
    editor.keyboard.press("Enter")
    assert editor.marked("place") == ["القاهرة"]


def test_lines_are_saved_and_reopened_as_typed(editor):
    editor["#title"].fill("عنوان")
    editor.keyboard.press("Enter")
    for key in ["Enter", "a", "Space", "Space", "Enter", "Enter", "b", "Enter", "Backspace", "Enter"]:
        editor.keyboard.press(key)
    assert editor.save()["text"] == "\na  \n\nb\n"
    editor.page.reload()
    expect(editor["#title"]).to_have_value("عنوان")
    editor.write("c")
    assert editor.save()["text"] == "\na  \n\nb\nc"


def test_an_input_method_composes_across_an_analysis(editor):
    editor.write("زرت القاهرة ثم ")
    session = editor.page.context.new_cdp_session(editor.page)
    for composed in ["د", "دمش"]:
        caret = {"selectionStart": len(composed), "selectionEnd": len(composed)}
        session.send("Input.imeSetComposition", {"text": composed, **caret})
        editor.expect_analysed()
    editor.keyboard.insert_text("دمشق")
    assert editor.save()["text"] == "زرت القاهرة ثم دمشق"


def test_pasted_html_becomes_plain_text(editor):
    html = '<h1>خبر</h1><p>زرت <a href="x"><b>بغداد</b></a><img src="x" onerror="document.title=1"></p>'
    editor.paste({"text/html": html, "text/plain": "خبر\r\nزرت بغداد <b>"})
    editor.expect_marked(["بغداد"], "place")
    expect(editor["#text *"]).to_have_count(0)
    assert editor.save()["text"] == "خبر\nزرت بغداد <b>"


def test_replacing_at_the_end_keeps_the_line_breaks(editor):
    editor.paste({"text/plain": "حشو أ\u00a0ب حشو\n\nحشو"})
    editor.keyboard.press("Control+f")
    editor.keyboard.insert_text("حشو")
    editor["#replace-all"].click()
    assert editor.save()["text"] == " أ\u00a0ب \n\n"


def test_undo_passes_marks_by_and_stops_at_the_opened_document(editor):
    editor.write("نص سابق")
    editor.keyboard.press("Home")
    editor.keyboard.press("Delete")
    editor["#new"].click()
    editor.write("زرت القاهرة")
    editor.keyboard.press("Home")
    editor.paste({"text/plain": "من دمشق "})
    editor.expect_marked(["دمشق", "القاهرة"], "place")
    editor.keyboard.press("Control+z")
    expect(editor["#text"]).to_have_text("زرت القاهرة")
    editor["#redo"].click()
    expect(editor["#text"]).to_have_text("من دمشق زرت القاهرة")
    for _ in range(4):
        editor["#undo"].click()
    expect(editor["#text"]).to_have_text("")


def test_find_ignores_diacritics_and_replacing_is_undone_in_one_step(editor):
    text = "😀 أَحْمَد <i> &amp;\n\n  احمد\tو\nأحمد\n"
    editor.paste({"text/plain": text})
    editor.keyboard.press("Control+f")
    editor.keyboard.insert_text("أحمد")
    editor.expect_marked(["أَحْمَد", "احمد", "أحمد"], "match")
    editor.keyboard.press("Enter")
    editor.expect_marked(["احمد"], "current")
    expect(editor["#find-count"]).to_have_text("2 من 3")
    editor["#find-replacement"].fill("$& <b>")
    editor["#replace-all"].click()
    assert editor.save()["text"] == "😀 $& <b> <i> &amp;\n\n  $& <b>\tو\n$& <b>\n"
    editor.keyboard.press("Control+z")
    assert editor.save()["text"] == text

    editor["#find-exact"].check()
    editor["#find-replacement"].fill("")
    editor["#replace-one"].click()
    assert editor.save()["text"] == text.replace("أحمد", "")


def test_a_long_document_is_marked_wherever_it_is_read(tab, archive):
    text = "أقام الوفد في القاهرة شهرا كاملا ثم عاد إلى بلاده.\n" * 2000 + "ثم زار دمشق."
    archive.post("api/documents", json={"id": "long", "text": text}).raise_for_status()
    editor = tab().open("long")
    expect(editor["#words"]).to_have_text("20,003 كلمات")
    editor.expect_analysed()
    assert 5 < len(editor.marked("place")) < 200
    editor.write(" والتقى ريال مدريد.")
    editor.expect_marked(["ريال مدريد"], "organization")
    assert editor.marked("place")[-2:] == ["القاهرة", "دمشق"]
