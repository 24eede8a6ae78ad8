"""What a link's target names: a namespace and a title, or another wiki."""

import re
from urllib.parse import unquote

from fahras.formats.html_entities import unescaped
from fahras.formats.mediawiki import Site

ARTICLE, FILE, CATEGORY = 0, 6, 14
# Not MediaWiki's numbers: the same page in another language, and a page of another project.
LANGUAGE, INTERWIKI = -100, -101

_ALIASES = {
    -2: "media|ميديا|وسائط",
    -1: "special|خاص",
    1: "talk|نقاش",
    2: "user|مستخدم|مستخدمة",
    3: "user talk|نقاش المستخدم|نقاش المستخدمة",
    4: "project|wikipedia|wp|ويكيبيديا|وب",
    5: "project talk|wikipedia talk|wt|نقاش ويكيبيديا|نو",
    FILE: "file|image|ملف|صورة",
    7: "file talk|image talk|نقاش الملف|نقاش الصورة",
    8: "mediawiki|ميدياويكي",
    9: "mediawiki talk|نقاش ميدياويكي",
    10: "template|قالب",
    11: "template talk|نقاش القالب",
    12: "help|مساعدة",
    13: "help talk|نقاش المساعدة",
    CATEGORY: "category|تصنيف",
    15: "category talk|نقاش التصنيف",
    100: "portal|بوابة",
    828: "module|وحدة",
    INTERWIKI: (
        "b|c|d|f|m|n|q|s|v|w|mw|voy|wmf|doi|hdl|rfc|wikt|meta|commons|species|foundation|incubator|phab|bugzilla|arxiv"
        "|google|imdbname|imdbtitle|iarchive|gutenberg|wikibooks|wikidata|wikimedia|wikinews|wikiquote|wikisource"
        "|wikispecies|wikiversity|wikivoyage|wiktionary|oldwikisource|toolforge|http|https"
    ),
}
# "Re: Zero" and "CSI: Miami" are titles; "en:Cairo" and "En:Cairo" are not.
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+){0,2}|simple) ?:|[A-Za-z]{2}:\S")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")
_UNUSUAL = re.compile(r"[:#_%&<>{}\u200e\u200f\u202a-\u202e]")
_ILLEGAL = re.compile(r"[<>{}\[\]|]")


class Titles:
    def __init__(self, site: Site) -> None:
        self._capitalizes = site.capitalizes
        self._namespaces = {name: number for number, names in _ALIASES.items() for name in names.split("|")}
        self._namespaces |= {name.lower(): number for name, number in site.namespaces.items() if name}

    def prefix_pattern(self, namespace: int) -> str:
        """A regular expression for any of the namespace's names, with the colon."""
        names = "|".join(re.escape(name) for name, number in self._namespaces.items() if number == namespace)
        return rf"[ _\u200e\u200f]*+(?i:{names})[ _]*+:"

    def resolve(self, target: str) -> tuple[int, str]:
        """The namespace, and the title as the wiki stores it, without a prefix. An impossible title is ""."""
        namespace = ARTICLE
        if _UNUSUAL.search(target):
            target = unescaped(unquote(target)).partition("#")[0].replace("_", " ")
            target = _DIRECTION_MARKS.sub("", target).strip().removeprefix(":")
            prefix, colon, rest = target.partition(":")
            if colon and (name := " ".join(prefix.lower().split())) in self._namespaces:
                namespace, target = self._namespaces[name], rest
            elif _LANGUAGE_PREFIX.match(target):
                namespace, target = LANGUAGE, rest
            if _ILLEGAL.search(target):
                return namespace, ""
        title = " ".join(target.split())
        if self._capitalizes and title[:1].islower() and len(capital := title[0].upper()) == 1:
            title = capital + title[1:]
        return namespace, title
