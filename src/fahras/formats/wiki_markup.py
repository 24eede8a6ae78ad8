"""Takes tags, tables and inline markup out of wikitext.

Every pattern is linear: where its closing mark is missing, it stops at the next opening one.
"""

import re

from fahras.formats.html_entities import unescaped

_WORDLESS_TAGS = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|hiero|syntaxhighlight|source|pre|mapframe"
    "|maplink|categorytree|inputbox|templatedata|includeonly|indicator|style|script|table"
)
_HIDDEN = re.compile(
    r"<(?:!--(?:[^-]++|-(?!->))*(?:-->)?"
    r"|(?i:nowiki>((?:[^<]++|<(?!/?nowiki))*)</nowiki\s*+>"
    rf"|({_WORDLESS_TAGS})\b[^<>]*+>(?:(?<=/>)|(?:[^<]++|<(?!/?\2\b))*</\2\s*+>)))"
)
_AS_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}<>|'=*_"}
_TABLE_EDGE = re.compile(r"\n[ \t:]*+(\{\||\|\})")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_ADDRESS = re.compile(r"https?://[^\s<>\[\])]*+")
_BREAK = re.compile(r"</?(?i:br|p|div|li|dd|dt|blockquote|hr|td|th|tr|center)\b[^<>]*+>")
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9]*+(?:\s[^<>]*+|/)?>")
_SWITCH = re.compile(r"__[^\W_]++(?:_[^\W_]++){0,4}__")
_QUOTES = re.compile(r"''+")
# What is left in brackets when a template has gone: nothing, punctuation, or a label such as "بالإنجليزية:".
_EMPTY_BRACKETS = re.compile(r"\((?:[^():\n]{1,30}:)?[ ,;،؛:/–-]*+\)")
_LOOSE_OPENING = re.compile(r"\([ ,;،؛:]++")
_LOOSE_CLOSING = re.compile(r"\)[ ,;،؛]++")  # matched on the reversed line: a literal start is fast to seek
_DOUBLE_BRACKETS = re.compile(r"\(\(([^()\n]*+)\)\)")
_SPACES = re.compile(r"   *")


def without_hidden(wikitext: str) -> str:
    """Without comments, references, formulas and the like. What is in <nowiki> is escaped."""
    return _HIDDEN.sub(lambda found: found[1].translate(_AS_ENTITIES) if found[1] else "", wikitext)


def without_tables(wikitext: str) -> str:
    """Without whole tables. Those never closed leave lines that start with a bar, for the caller to skip."""
    if "{|" not in wikitext:
        return wikitext
    pieces = _TABLE_EDGE.split(f"\n{wikitext}")
    kept = [pieces[0]]
    starts = []
    for edge, after in zip(pieces[1::2], pieces[2::2], strict=True):
        if edge == "{|":
            starts.append(len(kept))
            kept.append(f"\n|{after}")
        else:
            if starts:
                del kept[starts.pop() :]
            kept.append(f"\n{after}")
    return "".join(kept)


def without_inline(wikitext: str) -> str:
    """Without tags, addresses, switches and the brackets of broken links."""
    text = _ADDRESS.sub("", _EXTERNAL_LINK.sub(lambda link: link[1], wikitext))
    text = _TAG.sub("", _BREAK.sub(" ", text))
    return _SWITCH.sub("", text).replace("[[", "").replace("]]", "")


def plain(text: str) -> str:
    """Without emphasis and entities, and with the gaps that markup has left closed."""
    text = unescaped(_QUOTES.sub("", text)).replace("\xa0", " ").replace("\t", " ")
    if "(" in text:
        text = _LOOSE_OPENING.sub("(", text).replace("()", "")
        text = _DOUBLE_BRACKETS.sub(r"(\1)", _EMPTY_BRACKETS.sub("", text))
        text = _LOOSE_CLOSING.sub(")", text[::-1])[::-1]
    return _SPACES.sub(" ", text).replace(" ،", "،").replace(" ,", ",").replace(" . ", ". ").strip()
