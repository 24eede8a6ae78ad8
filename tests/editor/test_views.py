import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

STORIES = [
    ("مكتبة بغداد", "😀 افتُتحت في بغداد قاعةٌ بالمَكْتَبَةِ الوطنية", "ثقافة"),
    ("مكتبة دمشق", "رممت دمشق المكتبة الوطنية", "تراث"),
    ("مباراة", "فاز ريال مدريد على برشلونة", "ملاعب"),
]
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".top, .page, .tools, .panel-body")]
    .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.className)"""


@pytest.fixture
def stories(archive):
    for number, (title, text, tag) in enumerate(STORIES, 1):
        fields = {"title": title, "text": text, "date": f"202{number}-01-01", "choices": {"accepted_tags": [tag]}}
        archive.post("api/documents", json={"id": str(number), **fields}).raise_for_status()


def test_what_was_just_written_is_found_and_reopened(editor, stories):
    editor.write("زارَ الوفدُ BBC المكتباتِ 🎉")
    editor["#to-archive"].click()
    expect(editor["#total"]).to_have_text("4 مستندات")
    editor["#query"].fill("الوفد")
    expect(editor["#total"]).to_have_text("نتيجة واحدة")
    expect(editor["#hits mark"]).to_have_text(["الوفدُ"])
    editor["#new"].click()
    expect(editor["#text"]).to_have_text("")
    editor.page.go_back()
    editor["#hits h3 a"].click()
    expect(editor["#text"]).to_have_text("زارَ الوفدُ BBC المكتباتِ 🎉")


def test_search_highlights_filters_and_deletes(editor, stories):
    titles = editor["#hits h3"]
    editor["#to-archive"].click()
    expect(titles).to_have_text(["مباراة", "مكتبة دمشق", "مكتبة بغداد"])
    editor["#query"].fill("المكتبة الوطنية")
    expect(editor["#total"]).to_have_text("نتيجتان")
    editor["#facets button"].filter(has_text="ثقافة").click()
    expect(titles).to_have_text(["مكتبة بغداد"])
    editor.page.reload()
    expect(editor["#hits mark"]).to_have_text(["بالمَكْتَبَةِ", "الوطنية"])
    assert editor["#hits .snippet"].inner_text().endswith("بالمَكْتَبَةِ الوطنية")

    editor["#facets [aria-pressed=true]"].click()
    editor["#since"].fill("2022-01-01")
    expect(titles).to_have_text(["مكتبة دمشق"])
    editor["#hits button.tool"].click()
    editor["#removal [value=remove]"].click()
    expect(editor["#total"]).to_have_text("لا نتائج")
    assert editor.server.client.get("api/documents/2").status_code == 404


@pytest.mark.parametrize("query", ["", "مدريد"])
def test_deleting_spares_an_edit_that_the_list_has_not_shown(editor, stories, archive, expected_errors, query):
    expected_errors.append("409")
    editor["#to-archive"].click()
    editor["#query"].fill(query)
    expect(editor["#total"]).to_have_text("نتيجة واحدة" if query else "3 مستندات")
    archive.put("api/documents/3", json={"title": "تعادل", "text": "تعادل ريال مدريد"}).raise_for_status()
    for shown, status in (("مباراة", 200), ("تعادل", 404)):
        expect(editor["#hits h3"].first).to_have_text(shown)
        editor["#hits button.tool"].first.click()
        with editor.page.expect_response(lambda response: response.request.method == "DELETE"):
            editor["#removal [value=remove]"].click()
        assert archive.get("api/documents/3").status_code == status


def test_the_list_goes_past_its_first_page(editor, archive):
    for number in range(21):
        archive.post("api/documents", json={"title": f"خبر {number}", "text": "نص"}).raise_for_status()
    editor["#to-archive"].click()
    expect(editor["#total"]).to_have_text("21 مستنداً")
    editor["#more"].click()
    expect(editor["#hits h3"]).to_have_text([f"خبر {number}" for number in reversed(range(21))])
    expect(editor["#more"]).to_be_hidden()


def test_similar_documents(tab, stories):
    editor = tab().open("1")
    editor["#tab-similar"].click()
    expect(editor["#similar h3"]).to_have_text(["مكتبة دمشق"])
    editor["#similar a"].click()
    expect(editor["#title"]).to_have_value("مكتبة دمشق")
    expect(editor["#similar h3"]).to_have_text(["مكتبة بغداد"])


def test_the_index_the_groups_and_the_graph(editor):
    editor["#example"].click()
    editor["#add-phrase"].fill("الجفاف")
    editor.keyboard.press("Enter")
    editor["#to-structure"].click()
    expect(editor["#terms tr:has(.accepted) b"]).to_have_text(["جفاف"])
    editor["#terms-by"].select_option("root")
    expect(editor["#terms tr:has(.accepted) b"]).to_have_text(["جفف"])
    expect(editor["#groups tbody tr"].filter(has_text="مؤتمراً").locator(".clue")).to_have_text(["مؤتمراً", "المؤتمر"])

    expect(editor["#graph > svg line"]).not_to_have_count(0)
    boxes = editor[".node rect"].evaluate_all("nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())")
    for place, one in enumerate(boxes):
        for other in boxes[:place]:
            apart = max(one["left"] - other["right"], other["left"] - one["right"])
            assert max(apart, one["top"] - other["bottom"], other["top"] - one["bottom"]) > 0
    editor[".node"].filter(has=editor["text"].filter(has_text="الطاقة الشمسية")).press("Enter")
    expect(editor["#text"]).to_be_visible()
    editor.expect_marked(["الطاقة الشمسية"] * 2, "spot")


def test_markup_in_titles_tags_and_texts_stays_text(tab, archive):
    markup = '<img src=x onerror="alert(1)"><b id="injected">بغداد</b> {count} $&'
    for id in ("1", "2"):
        fields = {"title": markup, "text": markup, "choices": {"accepted_tags": [markup], "accepted_phrases": [markup]}}
        archive.post("api/documents", json={"id": id, **fields}).raise_for_status()
    editor = tab().open("1")
    editor.chip("tags", markup).locator(".label").click()
    expect(editor["#tags .evidence b"]).to_have_text(markup)
    expect(editor["#text"]).to_have_text(markup)
    editor["#tab-similar"].click()
    expect(editor["#similar h3"]).to_have_text(markup)
    editor["#to-structure"].click()
    expect(editor["#structure-title"]).to_have_text(markup)
    expect(editor["#structure table"]).to_have_count(2)
    editor["#to-archive"].click()
    expect(editor["#hits h3"]).to_have_text([markup] * 2)
    expect(editor["#facets"]).to_contain_text(markup)
    editor["#hits button.tool"].first.click()
    expect(editor["#removal-title"]).to_contain_text(markup)
    expect(editor["#injected, img[src=x]"]).to_have_count(0)


def test_files_are_opened_and_exported(editor, expected_errors):
    def choose(name, content):
        with editor.page.expect_file_chooser() as chooser:
            editor["#open"].click()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    text = "وصل الوفد إلى بغداد صباح اليوم\nوغادرها في المساء"
    choose("رحلة.txt", text.replace("\n", "\r\n").encode("cp1256"))
    editor.expect_marked(["بغداد"], "place")
    assert editor.download("text") == f"رحلة\n\n{text}"

    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as docx:
        docx.writestr("_rels/.rels", '<R><r Type="urn:/officeDocument" Target="/word/document.xml"/></R>')
        body = "<w:body><w:p><w:r><w:t>زرت دمشق</w:t></w:r></w:p></w:body>"
        docx.writestr("word/document.xml", f'<w:document xmlns:w="urn:w">{body}</w:document>')
    choose("تقرير.docx", package.getvalue())
    editor.expect_marked(["دمشق"], "place")
    assert json.loads(editor.download("json"))["text"] == "زرت دمشق"
    assert [json.loads(line)["title"] for line in editor.download("archive").splitlines()] == ["رحلة", "تقرير"]

    expected_errors.append("422")
    choose("تالف.docx", package.getvalue()[:100])
    expect(editor["#notices"]).to_contain_text("تعذّر تنفيذ الطلب")
    expect(editor["#text"]).to_have_text("زرت دمشق")


def test_language_theme_and_text_size_are_remembered(editor):
    editor.write("كلمتان فقط")
    expect(editor["#words"]).to_have_text("كلمتان")
    for control in ("#language", "#theme", "#larger"):
        editor[control].click()
    editor.page.reload()
    expect(editor["#words"]).to_have_text("2 words")
    expect(editor["html"]).to_have_attribute("dir", "ltr")
    expect(editor["html"]).to_have_css("color-scheme", "dark")
    expect(editor["#text"]).to_have_css("font-size", "24px")
    expect(editor["#text"]).to_have_css("direction", "rtl")

    keys = "async (code) => Object.keys((await import(`./editor/strings-${code}.js`)).default)"
    assert editor.page.evaluate(keys, "ar") == editor.page.evaluate(keys, "en")


def test_every_view_fits_a_phone(editor):
    editor.page.set_viewport_size({"width": 360, "height": 700})
    editor["#example"].click()
    editor.chip("phrases", "تغير المناخ").locator(".label").click()
    expect(editor["#phrases .evidence"]).to_be_in_viewport()
    for view, ready in [("structure", "#terms table"), ("archive", "#hits .hit"), ("write", "#tags .chips")]:
        editor[f"#to-{view}"].click()
        expect(editor[ready]).to_be_visible()
        for _ in ("English", "Arabic"):
            editor["#language"].click()
            assert editor.page.evaluate(OVERFLOW) == []
    editor["#title"].click()
    expect(editor["#tags"]).to_be_hidden()
