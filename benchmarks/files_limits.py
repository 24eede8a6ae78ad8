"""Give each reader a file that is past a limit, or built to be slow, under a cap on memory and time. POSIX only.

    python benchmarks/files_limits.py [PART OF A CASE'S NAME...]

It fails if a reader ends in anything but a result or a FahrasError.
"""

import bz2
import gzip
import io
import lzma
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

MEMORY_BYTES, CPU_SECONDS = 1_500_000_000, 30
MILLION = 1_000_000
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
LAUGHS = f'<!DOCTYPE r [<!ENTITY e0 "laugh">{ENTITIES}]>'
OUTSIDE = '<!DOCTYPE r [<!ENTITY e9 SYSTEM "secret.txt">]>'
DEEP = "<a>" * MILLION + "</a>" * MILLION


def docx(body, doctype=""):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", '<R><r Type="urn:/officeDocument" Target="document.xml"/></R>')
        package.writestr("document.xml", f"{doctype}<document>{body}</document>")
    return content.getvalue()


def xlsx(rows, doctype=""):
    import xlsxwriter

    empty, content = io.BytesIO(), io.BytesIO()
    xlsxwriter.Workbook(empty).close()
    sheet = (
        f'{doctype}<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><dimension ref="A1"/>'
        f"<sheetData>{xlsx_row('text')}{rows}</sheetData></worksheet>"
    )
    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        for name in parts.namelist():
            package.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return content.getvalue()


def xlsx_row(text):
    return f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>'


def ods(rows, doctype=""):
    prefixes = {"o": "office", "t": "table", "x": "text"}
    spaces = " ".join(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for p, name in prefixes.items())
    sheet = f"{doctype}<o:spreadsheet {spaces}><t:table>{ods_row('text')}{rows}</t:table></o:spreadsheet>"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("content.xml", sheet)
    return content.getvalue()


def ods_row(text, rows=1, gap=0):
    empty = f'<t:table-cell t:number-columns-repeated="{gap}"/>' if gap else ""
    cell = f"<t:table-cell><x:p>{text}</x:p></t:table-cell>"
    return f'<t:table-row t:number-rows-repeated="{rows}">{empty}{cell}</t:table-row>'


def dump(text, doctype=""):
    return f"{doctype}<mediawiki><page><title>a</title><revision><text>{text}</text></revision></page></mediawiki>"


def rdf(label, doctype=""):
    spaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#"'
    return f'{doctype}<rdf:RDF {spaces}><Concept rdf:about="a"><prefLabel>{label}</prefLabel></Concept></rdf:RDF>'


CASES = {
    "long text.txt": lambda: "a " * 100 * MILLION,
    "long line.jsonl": lambda: '{"text": "' + "a" * 200 * MILLION,
    "long record.json": lambda: '[{"text": "' + "a" * 200 * MILLION,
    "long line.csv": lambda: "id,text\n1," + "a" * 200 * MILLION,
    "long document.trec": lambda: "<DOC><TEXT>" + ("a" * 999 + "\n") * 200_000,
    "open quotation.csv": lambda: 'id,text\n1,"' + ("a" * 997 + ",b\n") * 60_000,
    "wide row.csv": lambda: "id,text\n" + "," * 40 * MILLION + "a",
    "deep.jsonl": lambda: '{"text":' + "[" * MILLION,
    "bomb.txt.gz": lambda: gzip.compress(b"a" * 10 * MILLION) * 1000,
    "bomb.jsonl.bz2": lambda: bz2.compress(b" " * 10 * MILLION) * 1000,
    "bomb.csv.xz": lambda: lzma.compress(b"a" * 10 * MILLION, preset=0) * 1000,
    "bomb.docx": lambda: docx(" " * 150 * MILLION),
    "bomb.xlsx": lambda: xlsx(" " * 150 * MILLION),
    "many tags.docx": lambda: docx("<a/>" * 24 * MILLION),
    "many tags.xlsx": lambda: xlsx("<a/>" * 24 * MILLION),
    "far row.xlsx": lambda: xlsx('<row r="2000000000"><c><v>1</v></c></row>'),
    "far column.xlsx": lambda: xlsx("".join(f'<row><c r="XFD{n}"/></row>' for n in range(2, 200_000))),
    "bomb.ods": lambda: ods(" " * 150 * MILLION),
    "many tags.ods": lambda: ods("<a/>" * 24 * MILLION),
    "far row.ods": lambda: ods(ods_row("", 90 * MILLION) + ods_row("a")),
    "far column.ods": lambda: ods(ods_row("a", gap=16_000) * 200_000),
    "repeated.ods": lambda: ods(ods_row("a" * 1000, MILLION)),
    "spaces.ods": lambda: ods(ods_row('<x:s x:c="2000000000"/>')),
    "deep.ods": lambda: ods(DEEP),
    "entities.ods": lambda: ods(ods_row("&e9;"), LAUGHS),
    "outside file.ods": lambda: ods(ods_row("&e9;"), OUTSIDE),
    "deep.docx": lambda: docx(DEEP),
    "deep.xlsx": lambda: xlsx(xlsx_row("a") + DEEP),
    "deep.html": lambda: "<div>" * 100_000 + "text",
    "deep.xml": lambda: dump(DEEP),
    "deep.rdf": lambda: rdf(DEEP),
    "deep.ttl": lambda: "<a> <b> " + "[ <c> " * MILLION,
    "many paragraphs.html": lambda: "<p>some words here</p>" * MILLION,
    "most paragraphs.html": lambda: "<p>some words here</p>" * 99_000,
    "long text.xml": lambda: dump("a" * 60 * MILLION),
    "entities.docx": lambda: docx("<p><t>&e9;</t></p>", LAUGHS),
    "entities.xlsx": lambda: xlsx(xlsx_row("&e9;"), LAUGHS),
    "entities.xml": lambda: dump("&e9;", LAUGHS),
    "entities.rdf": lambda: rdf("&e9;", LAUGHS),
    "outside file.docx": lambda: docx("<p><t>&e9;</t></p>", OUTSIDE),
    "outside file.xlsx": lambda: xlsx(xlsx_row("&e9;"), OUTSIDE),
    "outside file.xml": lambda: dump("&e9;", OUTSIDE),
    "outside file.rdf": lambda: rdf("&e9;", OUTSIDE),
}


def read(path):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    from fahras.errors import FahrasError
    from fahras.formats.documents import read_documents
    from fahras.formats.mediawiki import read_dump
    from fahras.knowledge.vocabularies import read_vocabulary

    reader = {".xml": read_dump, ".rdf": read_vocabulary, ".ttl": read_vocabulary}.get(path.suffix, read_documents)
    try:
        outcome = f"read {sum(1 for item in reader(path) if 'a secret' not in repr(item) or sys.exit('leaked')):,}"
    except FahrasError as error:
        if isinstance(error.__context__, MemoryError):
            raise
        outcome = str(error).removeprefix(path.name)
    print(outcome.lstrip(":, "))


def write(path):
    content = CASES[path.name]()
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def main(wanted):
    failed = False
    for name in (name for name in CASES if not wanted or any(part in name for part in wanted)):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "secret.txt").write_text("a secret")
            command = [sys.executable, Path(__file__).resolve()]
            # In a process of its own, since a child starts with its parent's peak of memory.
            subprocess.run([*command, "--write", name], cwd=folder, check=True)
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": folder}
            with subprocess.Popen([*command, "--read", name], **options) as child:
                said = child.stdout.read().strip().rpartition("\n")[2]
                _, status, used = os.wait4(child.pid, 0)
        failed |= bool(status)
        cost = f"{used.ru_utime + used.ru_stime:5.1f} CPU s {used.ru_maxrss / 1000:5.0f} MB"
        print(f"{name:21} {cost}  {'FAILED ' if status else ''}{said[:110]}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    if step := {"--read": read, "--write": write}.get(next(iter(sys.argv[1:]), "")):
        step(Path(sys.argv[2]))
    else:
        main(sys.argv[1:])
