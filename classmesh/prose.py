"""What readers mark in a material's text, and how its sentences are told apart and made fit to quote."""

import re

# Stands for mathematics whose layout could not be read.
LOST_FORMULA = "[formula]"

_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_ASIDE = re.compile(
    r"(?P<kept>\$[^$]+\$|`[^`]+`)|\[\^\w+\]|(?<=\w\w) \[\d+(?:[,–-] ?\d+)*\](?=[.,;]| [a-z])"
    rf"|(?<=et al\.) \({_YEAR}\)| ?\([^()]*(?:et al\.|[A-Z][a-z]+ (?:and|&) [A-Z]\w+), {_YEAR}[^()]*\)"
    r"| ?[(（](?:see |见)?(?:Fig(?:ure|\.)?|Table|Section|Appendix|§|图|表) ?[\dA-Z][^()（）]{0,20}[)）]"
    r"|(?P<dash> ?(?<![-|])---(?![-|]) ?| -- |(?<=\w)-- )"
)
_DEFINES = re.compile(
    r"^[\w ,()（）-]{2,40} – "
    r"|\b(?:(?:is|are) (?:called|defined|known as|said to be)|we call|means|refers to)\b"
    r"|(?:^|^The |\b[Aa]n? )[\w*-]+(?: [\w*-]+){0,2} (?:is|are) (?:an?|the) "
    r"|叫作|叫做|称为|是指|定义为"
)
_CONTINUES = re.compile(
    r"(?:This|That|These|Those|It|Its|They|Their|He|She|However|But|And|Also|So|Here|Thus|Finally|Since|Then"
    r"|Such|Therefore|Hence|Instead|Moreover|Furthermore|Additionally|Similarly|Because it|For example)\b"
    r"|这|它|但|因此|所以|即"
)


def without_asides(text: str) -> str:
    """Less citations, footnote marks and pointers to figures, and with typed dashes made real."""
    return _ASIDE.sub(lambda match: match["kept"] or (" — " if match["dash"] else ""), text).replace(
        "al..", "al."
    )


def defines(sentence: str) -> bool:
    return bool(_DEFINES.search(sentence))


def continues(sentence: str) -> bool:
    """Whether it leans on the sentence before it."""
    return bool(_CONTINUES.match(sentence))
