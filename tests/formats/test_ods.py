import datetime
import io
import zipfile
from pathlib import Path

import pytest

from fahras.errors import FahrasError
from fahras.formats.documents import read_documents

SAVED_BY_LIBREOFFICE = Path(__file__).with_name("posts.ods")
SPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"o": "office", "t": "table", "x": "text"}.items()
)


def cell(text, count=1):
    return f'<t:table-cell t:number-columns-repeated="{count}"><x:p>{text}</x:p></t:table-cell>'


def row(cells, count=1):
    return f'<t:table-row t:number-rows-repeated="{count}">{cells}</t:table-row>'


def texts(rows):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        sheet = f"<t:table>{row(cell('text'))}{rows}</t:table>"
        package.writestr("content.xml", f"<o:spreadsheet {SPACES}>{sheet}</o:spreadsheet>")
    return [document.text for document in read_documents(io.BytesIO(content.getvalue()), "text")]


def test_a_file_with_a_cover_a_title_a_comment_and_a_hidden_sheet():
    first, second = read_documents(SAVED_BY_LIBREOFFICE)
    assert (first.id, first.text) == ("00075", "زار   بغداد\nثم عاد")
    assert first.fields == {
        "يوم": datetime.date(2024, 3, 14),
        "لحظة": datetime.datetime(2024, 3, 14, 13, 5, 9),
        "وقت": datetime.time(13, 5),
        "مدة": datetime.timedelta(hours=36),
        "نسبة": 0.25,
        "تم": True,
        "معادلة": 3,
        "خطأ": "#DIV/0!",
    }
    assert (second.id, second.text) == (123456789012345, "مصر")
    assert second.where.endswith("sheet بيانات, row 9")


def test_a_value_that_python_cannot_hold_is_read_as_it_is_shown():
    date = '<t:table-cell o:value-type="date" o:date-value="20231-01-01"><x:p>1/1/20231</x:p></t:table-cell>'
    assert texts(row(date)) == ["1/1/20231"]


def test_repeats_are_read_and_the_empty_rest_of_a_sheet_is_not():
    inner = f"<t:table-cell><t:table>{row(cell('داخل'))}</t:table></t:table-cell>"
    rows = row(cell("أ<x:tab/>ب") + cell("", 16_383), 2) + row(cell("ج") + inner) + row(cell("", 16_384), 1_048_572)
    assert texts(rows) == ["أ\tب", "أ\tب", "ج"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (row(cell("a" * 1000), 10**6), "unpacks to over"),
        (row(cell("a", 16_000), 10**6), "unpacks to over"),
        (row(cell('<x:s x:c="2000000000"/>')), "unpacks to over"),
        (row("", 10**12) + row(cell("a")), "unpacks to over"),
        (row(cell("", 10**12) + cell("a")), "16,384 columns"),
        (row(cell("a", "many")), "damaged"),
        ("<t:table-row>", "damaged"),
    ],
    ids=range(7),
)
def test_a_small_file_cannot_ask_for_much(rows, message):
    with pytest.raises(FahrasError, match=message):
        texts(rows)
