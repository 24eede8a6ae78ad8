import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_example_is_reviewed_saved_exported_and_reopened(editor):
    editor["#example"].click()
    editor.chip("phrases", "الطاقة الشمسية").locator(".label").click()
    editor.expect_marked(["الطاقة الشمسية"] * 2, "evidence")
    editor.chip("tags", "طاقة متجددة").locator(".label").click()
    expect(editor["#tags .evidence"]).to_contain_text("الطاقة المتجددة")
    assert editor.marked("evidence").count("الطاقة المتجددة") == 2

    editor.chip("tags", "طاقة متجددة").locator(".accept").click()
    editor.chip("tags", "مصر").locator(".reject").click()
    editor.chip("phrases", "الطاقة الشمسية").locator(".accept").click()
    stored = editor.stored()
    assert stored["choices"]["accepted_tags"] == ["طاقة متجددة"]
    assert stored["choices"]["rejected_tags"] == ["مصر"]
    assert "مصر" not in stored["tags"]
    assert set(stored["tags"]) <= set(editor["#tags .label"].all_inner_texts())

    editor["#hashtags"].click()
    expect(editor["#notices"]).to_have_text("نُسخ وسم واحد")
    assert editor.page.evaluate("navigator.clipboard.readText()") == "#طاقة_متجددة"
    example = json.loads(editor.download("training"))
    assert (example["tags"], example["keyphrases"]) == (["طاقة متجددة"], ["الطاقة الشمسية"])

    editor.page.reload()
    expect(editor["#tags .accepted"]).to_have_text(["طاقة متجددة"])
    editor["#tags .rejections"].click()
    editor.chip("tags", "مصر").locator(".restore").click()
    assert editor.save()["choices"]["rejected_tags"] == []


def test_own_tags_and_phrases_by_keyboard(editor):
    editor.write("زرت القاهرة في رحلة مدرسية")
    editor.keyboard.press("Control+Shift+ArrowRight")
    expect(editor["#context b"]).to_have_text("مدرسية")
    editor.keyboard.press("Tab")
    editor.keyboard.press("Enter")

    editor["#add-tag"].fill("ريال مد")
    expect(editor["#add-tag-options b"].first).to_contain_text("ريال مدريد")
    editor.keyboard.press("ArrowDown")
    editor.keyboard.press("Enter")
    editor.keyboard.insert_text("رحلات الصيف")
    editor.keyboard.press("Enter")

    accept = editor.chip("tags", "القاهرة").locator(".accept")
    editor.expect_analysed()
    accept.press("Space")
    expect(accept).to_have_attribute("aria-pressed", "true")
    expect(accept).to_be_focused()
    choices = editor.save()["choices"]
    assert choices["accepted_tags"] == ["ريال مدريد", "رحلات الصيف", "القاهرة"]
    assert choices["accepted_phrases"] == ["مدرسية"]


def test_a_click_is_not_lost_when_the_list_is_drawn_again(editor):
    editor.write("زرت القاهرة")
    editor.expect_analysed()
    editor.stored()
    editor.chip("tags", "القاهرة").locator(".accept").hover()
    editor.page.mouse.down()
    editor["#title"].fill(" ")
    editor.expect_analysed()
    editor.page.mouse.up()
    assert editor.save()["choices"]["accepted_tags"] == ["القاهرة"]


def test_another_sense_is_kept_with_the_document(editor):
    editor.write("وصل ملك الأردن إلى العاصمة عمان")
    expect(editor.chip("tags", "عمان (مدينة)")).to_be_visible()
    editor.keyboard.press("ArrowRight")
    editor["#context [data-key=otherSense]"].click()
    editor["#sense-list button"].filter(has_text="سلطنة عمان").click()
    expect(editor.chip("tags", "عمان (مدينة)")).to_have_count(0)
    stored = editor.save()
    assert stored["choices"]["senses"] == {"عمان": "سلطنة عمان"}
    assert "سلطنة عمان" in stored["concepts"]

    editor.page.reload()
    editor["#tab-entities"].click()
    editor[".entity"].filter(has_text="سلطنة عمان").click()
    editor["#entities [data-key=otherSense]"].click()
    editor["#sense-list button"].filter(has_text="ليس كياناً").click()
    editor.expect_marked(["الأردن"], "place")
    assert editor.save()["choices"]["senses"] == {"عمان": None}


def test_a_new_concept_and_an_alias_are_marked_at_once(editor):
    editor.write("أطلقت زمردكس خدمتها في أم الفوانيس")
    editor["#tab-entities"].click()
    editor["#add-concept"].click()
    editor["#concept [name=label]"].fill("زمردكس")
    editor["#concept [name=type]"].select_option("organization")
    editor["#concept-add"].click()
    editor.expect_marked(["زمردكس"], "organization")

    editor["#add-concept"].click()
    editor["#concept [name=label]"].fill("أم الفوانيس")
    editor["#concept [value=alias]"].check()
    editor["#alias-of"].fill("القاهر")
    editor.keyboard.press("Enter")
    expect(editor["#concept-error"]).to_contain_text("اختر مفهوماً")
    editor["#alias-of"].fill("القاهرة")
    editor["#alias-of-options li"].first.click()
    editor["#concept-add"].click()
    editor.expect_marked(["أم الفوانيس"], "place")
    expect(editor[".entity"].filter(has_text="القاهرة")).to_be_visible()


def test_the_class_and_its_evidence(editor):
    editor.write("😀 أشاد المدرب بأداء اللاعب بعد المباراة")
    expect(editor["#class button bdi"]).to_have_text("رياضة")
    editor["#class button"].click()
    marked = editor.marked("evidence")
    assert marked
    assert set(marked) <= {"أشاد", "المدرب", "بأداء", "اللاعب", "بعد", "المباراة"}
