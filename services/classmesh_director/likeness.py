"""Whether two questions say the same. It errs towards no, since a wrong yes leaves someone unanswered."""

import re
import unicodedata
from functools import lru_cache

# Words that people add or drop without changing the question. "why" and "not" are not among them.
_FILLER = re.compile(
    r"\b(?:can|could) you (?:please )?(?:explain|tell (?:me|us))\b"
    r"|\b(?:the|an?(?= \w{3})|is|are|do|does|please|miss|sir|teacher|so|um|exactly|actually|really|again)\b"
    r"|(?<=\w)'s\b|请问|老师|一下|到底|[的是呢吗啊呀吧会]"
)
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|[-+*/^=<>%]")


def same_question(first: str, second: str) -> bool:
    return _gist(first) == _gist(second) != ()


@lru_cache(maxsize=4096)
def _gist(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("n't", " not")
    plain = plain.replace("how come", "why").replace("whats ", "what ").replace("为啥", "为什么")
    words = [
        word.removesuffix("s") if len(word) > 3 else word for word in _TOKEN.findall(_FILLER.sub(" ", plain))
    ]
    gist = " ".join(words)
    # In Chinese, "why" may stand before or after the subject.
    return (*gist.replace("为 什 么", "").split(), *(["why"] if "为 什 么" in gist else []))
