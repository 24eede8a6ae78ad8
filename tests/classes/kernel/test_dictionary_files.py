import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fahras import FahrasError
from fahras.formats.dictionary import read_dictionary

OIL = ("نفط", ["بترول", "زيت خام"], ["طاقة"], [], ["أوبك"])
SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:x:1> skos:prefLabel "نفط"@ar; skos:altLabel "بترول"@ar, "زيت خام"@ar;
  skos:broader <urn:x:2>; skos:related <urn:x:3> .
<urn:x:2> skos:prefLabel "طاقة"@ar .
<urn:x:3> skos:prefLabel "أوبك"@ar .
"""


def read(folder, name, content, encoding="utf-8"):
    (folder / name).write_text(content, encoding)
    return [(term, *map(list, others)) for term, *others in read_dictionary(folder / name)]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", "term,synonyms,broader,related,class\nنفط,بترول|زيت خام,طاقة,أوبك,اقتصاد\n", "utf-8"),
        ("a.csv", "معجمي\n\nالمصطلح;المرادفات;الأعم;ذات صلة\nنفط;بترول، زيت خام;طاقة;أوبك\n;;;\n", "cp1256"),
        ("a.txt", "Term\tSynonym 1\tSynonym 2\tBT\tRT\nنفط\tبترول\tزيت خام\tطاقة\tأوبك\n", "utf-16"),
        ("a.jsonl", '{"term":"نفط","synonyms":["بترول","زيت خام"],"broader":"طاقة","related":["أوبك"]}', "utf-8"),
        ("a.ttl", SKOS, "utf-8"),
    ],
)
def test_every_form_of_a_dictionary_reads_alike(tmp_path, name, content, encoding):
    assert read(tmp_path, name, content, encoding)[0] == OIL


@pytest.mark.parametrize(
    "content",
    ["نفط، زيت خام\n", "pos\twords\nnoun\tنفط|زيت خام\n", "00000001-n\tlemma\tنفط\n00000001-n\tlemma\tزيت خام\n"],
)
def test_synonym_files_keep_their_phrases(tmp_path, content):
    assert read(tmp_path, "a.tab", content) == [("نفط", ["زيت خام"], [], [], [])]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,kin\nنفط,بترول\n", "line 2: none of 'term', 'kin' names a relation"),
        ("term,related\nنفط,غاز\n,بترول\n", "line 3: the term is empty"),
        ("name,related\nنفط,غاز\n", 'no "term" column'),
        ("نفط\nغاز\n", "no relation and no compound"),
        ("term,related\nنفط," + "غاز " * 31, "more than 30 words"),
        ("term,synonyms\nنفط," + "غاز|" * 501, "more than 500 synonyms"),
        ("", "empty"),
    ],
)
def test_a_bad_dictionary_says_why(tmp_path, content, message):
    with pytest.raises(FahrasError, match=message):
        read(tmp_path, "a.csv", content)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(["term", "related", "نفط", "زيت خام", ",", "\t", "\n", "|", '"', "{", " "]), max_size=14)
)
def test_any_text_gives_entries_or_a_message(tmp_path_factory, pieces):
    try:
        entries = read(tmp_path_factory.getbasetemp(), "any.csv", "".join(pieces))
    except FahrasError as error:
        assert "any.csv" in str(error)
    else:
        assert any(term for term, *_ in entries)
