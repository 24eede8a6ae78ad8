import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from fahras.errors import FahrasError
from fahras.knowledge import headings
from fahras.knowledge.entries import ConceptEntry
from fahras.knowledge.vocabularies import read_vocabulary

MAHFOUZ = "محفوظ، نجيب، 1911-2006"


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_bytes(content.encode(encoding))
        else:
            book = Workbook()
            for row in content:
                book.active.append(row)
            book.save(path)
        return list(read_vocabulary(path))

    return read


def test_articles_are_not_curated_and_their_titles_are_not_headings(read):
    article = {"title": "باريس، تكساس", "text": "مدينة.", "aliases": ["باريس"], "categories": ["مدن"], "id": 7}
    assert read("a.jsonl", json.dumps(article)) == [ConceptEntry("باريس، تكساس", "مدينة.", ["باريس"], ["مدن"])]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", "Label,Aliases,Parents,URI,Type\nفيفا,FIFA|الفيفا,رياضة,urn:x:1,Organisation\n", "utf-8"),
        ("a.csv", "قائمة\n\nالمصطلح;المرادفات;الأب;المعرف;النوع\nفيفا;FIFA، الفيفا;رياضة;urn:x:1;منظمة", "cp1256"),
        ("a.txt", "label\talias\tbroader\turi\ttype\r\nفيفا\tFIFA;الفيفا\tرياضة\t<urn:x:1>\torganization", "utf-16"),
        ("a.xlsx", [["name", "UF", "BT", "url", "type"], ["فيفا", "FIFA\nالفيفا", "رياضة", "urn:x:1", "منظمة"]], ""),
    ],
    ids=range(4),
)
def test_tables(read, name, content, encoding):
    expected = ConceptEntry("فيفا", "", ["FIFA", "الفيفا"], ["رياضة"], "urn:x:1", "organization", curated=True)
    assert read(name, content, encoding) == [expected]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "رياضة\n\nMahfouz, Naguib\nطب\n"),
        ("a.csv", 'رياضة,\r\n"Mahfouz, Naguib",\r\nطب,\r\n'),
        ("a.csv", "الوسوم\nرياضة\nMahfouz, Naguib\nطب"),
        ("a.csv", 'label\nرياضة\n"Mahfouz, Naguib"\nطب'),
        ("a.xlsx", [["رياضة"], ["Mahfouz, Naguib"], ["طب"]]),
    ],
    ids=range(5),
)
def test_a_bare_list_keeps_its_first_label(read, name, content):
    assert [concept.title for concept in read(name, content)] == ["رياضة", "Mahfouz, Naguib", "طب"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "<http://x.org/1>\tالاسم\t796\n<http://x.org/2>\t\t\nhttp://x.org/3\tchess\n"),
        (
            "a.csv",
            "uri,notation,label_en,label_ar\nhttp://x.org/1,796,noun,الاسم\nhttp://x.org/2,,,\nhttp://x.org/3,,chess,",
        ),
    ],
    ids=["tsv", "csv"],
)
def test_annif_files_leave_out_subjects_with_no_label(read, name, content):
    assert read(name, content) == [
        ConceptEntry("الاسم", uri="http://x.org/1", curated=True, notation="796"),
        ConceptEntry("chess", uri="http://x.org/3", curated=True),
    ]


def test_a_label_that_could_be_a_header_loses_nothing_from_a_list(read):
    assert [concept.title for concept in read("a.txt", "# نحو\nالنوع\nالاسم\nالفعل")] == ["النوع", "الاسم", "الفعل"]
    assert [concept.title for concept in read("a.txt", "قائمة النحو\n\nالمصطلح\nالفعل")] == ["الفعل"]


def test_parents_by_id_and_retired_rows(read):
    concepts = read("a.csv", "id,label,parent,deprecated\n1,رياضة,0,no\n2,تنس,1|3,\n3,قديم,1,yes\n")
    assert [(concept.title, concept.categories) for concept in concepts] == [("رياضة", []), ("تنس", ["رياضة"])]


def test_the_commas_of_a_heading_do_not_part_a_cell(read):
    rows = [f"{MAHFOUZ}\tعبد العزيز، نجيب، 1911-2006\t", "حسين، طه\t\t", "الأيام\t\tحسين، طه"]
    mahfouz, _, book = read("a.tsv", "\n".join(["label\taliases\tparent", *rows]))
    assert mahfouz.aliases == ["عبد العزيز، نجيب، 1911-2006", "نجيب محفوظ", "نجيب عبد العزيز"]
    assert mahfouz.type == "person"
    assert book.categories == ["حسين، طه"]


def test_a_subdivided_heading_falls_under_the_nearest_one_in_the_vocabulary(read):
    concepts = read("a.txt", "مصر\nمصر--تاريخ\nمصر -- تاريخ -- العصر الفاطمي\nالعراق -- تاريخ")
    assert [concept.categories for concept in concepts] == [[], ["مصر"], ["مصر--تاريخ"], []]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        (MAHFOUZ, "نجيب محفوظ"),
        ("درويش، محمود (١٩٤١-٢٠٠٨)", "محمود درويش"),
        ("المتنبي، أحمد بن الحسين، ت. 354 هـ.", "المتنبي"),
        ("حرب أكتوبر، 1973", "حرب أكتوبر"),
        ("مصر -- تاريخ", "تاريخ مصر"),
        ("عمان (الأردن) - تاريخ.", "تاريخ عمان"),
        ("التعليم -- السودان", "التعليم في السودان"),
        ("لبنان -- الأحوال الاقتصادية", "الأحوال الاقتصادية في لبنان"),
        ("مصر -- تاريخ -- العصر الفاطمي", "تاريخ مصر في العصر الفاطمي"),
        (f"{MAHFOUZ} -- نقد", "نقد نجيب محفوظ"),
    ],
)
def test_natural_order(heading, name):
    assert name in headings.natural_names(heading)


@pytest.mark.parametrize(
    "label", ["كرة القدم", "عمان (مدينة)", "كوفيد-19", "الجريمة، القانون والعدالة", "فن، أدب، علم"]
)
def test_an_ordinary_label_gains_no_names(label):
    assert headings.natural_names(label) == []


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("مصر ال،,-—().19{}", min_size=1))
def test_any_heading_gives_a_few_names(heading):
    assert len(headings.natural_names(heading)) <= 24
    assert headings.heading_key(heading) not in headings.broader_headings(heading)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", '<?xml version="1.0"?><collection/>', "Export it as SKOS or CSV"),
        ("a.csv", "a,b\n1,2\n", 'line 2: there is no "title" column'),
        ("a.csv", "label,uri\n,urn:x:1\n", "line 2: the title is empty"),
        ("a.csv", "label,type\nقط,حيوان\n", "line 2: the type 'حيوان' is unknown"),
        ("a.tsv", "<urn:x:1>\tطب\nرياضة\n", "line 2: the line does not start with an address"),
        ("a.csv", 'طب\n"كرة\nالقدم"', "line 2: a quoted label is never closed"),
        ("a.txt", "طب\n" + "كلام طويل " * 50, "line 2: a label is over the limit"),
    ],
    ids=range(7),
)
def test_bad_input_names_its_cause(read, name, content, message):
    with pytest.raises(FahrasError, match=message):
        read(name, content)


def test_a_base_built_from_headings_tags_with_their_addresses(run, tmp_path):
    source = tmp_path / "headings.tsv"
    source.write_text(f"<urn:x:1>\t{MAHFOUZ}\n<urn:x:2>\tمصر -- تاريخ\n<urn:x:3>\tالطب\n", encoding="utf-8")
    assert run("kb", "build", str(source), "--out", str(tmp_path / "kb")).returncode == 0
    tagged = run("tag", "--kb", str(tmp_path / "kb"), "--format", "jsonl", "كتب نجيب محفوظ عن تاريخ مصر")
    tags = {tag["uri"]: tag["label"] for tag in json.loads(tagged.stdout)["tags"]}
    assert tags == {"urn:x:1": MAHFOUZ, "urn:x:2": "مصر -- تاريخ"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "<urn:x:1>\tالطب\t010.50\n<urn:x:2>\tالفلك\n"),
        ("a.csv", "uri,notation,label_ar\nurn:x:1,010.50,الطب\nurn:x:2,,الفلك"),
        (
            "a.ttl",
            (
                "@prefix : <http://www.w3.org/2004/02/skos/core#> .\n"
                '<urn:x:1> :prefLabel "الطب"; :notation "010.50"^^<urn:x:ddc> . <urn:x:2> :prefLabel "الفلك" .'
            ),
        ),
    ],
)
def test_notations_are_read_as_written(read, name, content):
    assert [concept.notation for concept in read(name, content)] == ["010.50", ""]
