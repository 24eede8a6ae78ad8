import io
import json

import pytest

from fahras import FahrasError
from fahras.index import Choices, Document, Filter, Index, Suggestions

TRIP = "زرت عمان ثم أقمت بعمان، وبعدها سلطنة عمان والعمانيين"
LINKED = Suggestions(tags=["عمّان"], concepts={"عمّان": [(4, 8), (18, 22)], "سلطنة عمان": [(31, 41)], "سفر": []})


def trip(**senses):
    return Document(TRIP, choices=Choices(senses=senses), suggestions=LINKED)


def test_a_picked_sense_takes_every_mention_but_not_a_longer_name():
    assert trip(عمان="مسقط").mentions == {"سلطنة عمان": [(31, 41)], "سفر": [], "مسقط": [(4, 8), (17, 22)]}
    assert (trip(عمان=None).concepts, trip(عمان=None).tags) == (["سلطنة عمان", "سفر"], [])
    assert trip(عمان="عمّان").tags == ["عمّان"]
    assert trip(زرت="زيارة", غائب="غياب").concepts == ["عمّان", "سلطنة عمان", "سفر", "زيارة"]


def test_later_senses_overrule_earlier_ones():
    merged = Choices(senses={"أ": "ب", "ج": "د"}).updated(Choices(senses={" أ ": ""}))
    assert merged.senses == {"أ": None, "ج": "د"}
    assert merged in {merged}
    with pytest.raises(TypeError):
        Choices(senses={"أ": 1})
    with pytest.raises(FahrasError, match="1,000"):
        Choices(senses=dict.fromkeys(map(str, range(1001))))


def test_search_follows_a_picked_sense_through_export_and_import(index, tmp_path, starter):
    index.add("أعلنت فرنسا أن العم سام فرض عقوبات على فرنسا", id="a")
    assert not index.search("أمريكا").hits
    index.choose("a", Choices(senses={"العم سام": "الولايات المتحدة", "فرنسا": None}))
    with (tmp_path / "out.jsonl").open("wb") as stream:
        index.export(stream)
    with Index(tmp_path / "copy", starter) as copy:
        copy.import_file(tmp_path / "out.jsonl")
        for each in (index, copy):
            (hit,) = each.search("أمريكا").hits
            assert [hit.snippet[start:end] for start, end in hit.highlights] == ["العم", "سام"]
            assert not each.search("", where=Filter(tags=["فرنسا"])).hits


def test_accepted_choices_train_both_models(index, tmp_path, run):
    assert "accepted yet" in run("index", "export", "--training", "--index", index.folder).stderr
    index.add_many(
        [
            Document("رفع البنك المركزي سعر الفائدة", "a", "الفائدة", choices=Choices(["سعر الفائدة"], [], ["اقتصاد"])),
            Document("فاز الفريق في مباراة الدوري", "b", choices=Choices(accepted_tags=["رياضة"])),
            Document("هبطت أسعار النفط أمس", "c", choices=Choices(["أسعار النفط"])),
            Document("لم يقبل أحد شيئا", "d", choices=Choices(rejected_tags=["رياضة"])),
        ],
        enrich=False,
    )
    assert index.export_training(stream := io.BytesIO()) == 3
    assert json.loads(stream.getvalue().splitlines()[0]) == {
        "id": "a",
        "text": "الفائدة\nرفع البنك المركزي سعر الفائدة",
        "tags": ["اقتصاد"],
        "keyphrases": ["سعر الفائدة"],
    }
    examples = tmp_path / "examples.jsonl"
    run("index", "export", "--training", "--index", index.folder, "--out", examples)
    assert "documents: 2, labels: 2" in run("train", "tags", examples, "--out", tmp_path / "tags").stderr
    assert "used: 2 of 3" in run("train", "keyphrases", examples, "--out", tmp_path / "phrases").stderr
