import io
import random

import pytest

from fahras.errors import FahrasError
from fahras.formats.documents import read_documents

SENTENCES = [
    "وصل الوزير إلى بغداد في زيارة رسمية",
    "فاز الأهلي على الزمالك بهدفين",
    "ارتفعت أسعار النفط في الأسواق الآسيوية",
    "افتتح معرض الكتاب أبوابه للزوار",
]


def posts(generator):
    """Some are mostly ASCII, as exports are."""
    link = "https://example.org/status/12345678901234567890?ref=home" * generator.choice([0, 1, 5])
    return [f"{number},{link},{generator.choice(SENTENCES)}" for number in range(generator.choice([2, 5, 60]))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_is_reported_with_its_line(encoding):
    generator = random.Random(0)
    for _ in range(60):
        rows = posts(generator)
        lines, spoilt = [row.encode() for row in rows], generator.randrange(len(rows))
        place = generator.randrange(len(lines[spoilt]))
        lines[spoilt] = lines[spoilt][:place] + bytes([generator.randrange(128, 256)]) + lines[spoilt][place:]
        table = io.BytesIO(b"\n".join(["id,link,text".encode(encoding), *lines]))
        with pytest.raises(FahrasError, match=f"standard input, line {spoilt + 2}: some bytes are damaged"):
            list(read_documents(table, "text"))


@pytest.mark.parametrize("labels", [["نعم", "لا"], ["إيجابي", "سلبي", "محايد"], ["\u200fهاتفiPhone", "طب"]])
def test_a_terse_table_in_windows_1256_is_read(labels):
    texts = random.Random(0).choices(labels, k=200)
    table = "id,text\n" + "".join(f"{number},{text}\n" for number, text in enumerate(texts))
    assert [document.text for document in read_documents(io.BytesIO(table.encode("cp1256")), "text")] == texts


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_stray_byte_in_one_text_is_named_by_its_line(tmp_path, end):
    lines = [sentence.encode() for sentence in SENTENCES]
    (tmp_path / "a.txt").write_bytes(end.join([*lines[:2], lines[2][:-1], lines[3]]))
    with pytest.raises(FahrasError, match=r"a\.txt, line 3: .* save the file as UTF-8"):
        list(read_documents(tmp_path / "a.txt"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in ("…", "😀", "★→©", "it’s a ❤️ of gold") for encoding in ("utf-8", "utf-16")),
        *(
            (text, "cp1256")
            for text in ("مصر", "Le président a été reçu à l’hôtel", "\n".join(posts(random.Random(1))))
        ),
    ],
)
def test_sound_text_is_read_however_odd(text, encoding):
    assert [document.text for document in read_documents(io.BytesIO(text.encode(encoding)))] == [text]
