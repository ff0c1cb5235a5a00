"""Ranks passages by their words (BM25)."""

import heapq
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from classmesh.prose import LOST_FORMULA
from classmesh.search.terms import Terms
from classmesh.v1.material_service_pb2 import Passage

_K1, _B = 1.2, 0.6
# A passage this short is a label or a table's scrap, and its shortness is no merit.
_FEWEST_TERMS = 12
# Hits with less than this share of the best score are noise.
_WEAKEST = 0.3


class Index:
    """One material's passages, by term."""

    def __init__(self, language: str, passages: Iterable[Passage]) -> None:
        self.terms = Terms(language)
        # For each term, a passage's index and then the term's count in it, and so on.
        self.postings: dict[str, array[int]] = {}
        self.lengths: dict[int, int] = {}
        self.headed: set[str] = set()
        section, heading = "", list[str]()
        for passage in passages:
            if passage.section != section:
                section, heading = passage.section, self.terms.of_passage(passage.section)
                self.headed.update(heading)
            # A heading is found through the passages under it.
            if passage.text.startswith("#") and passage.text.lstrip("# ").replace("**", "") == section:
                continue
            terms = self.terms.of_passage(passage.text.replace(LOST_FORMULA, ""))
            self.lengths[passage.index] = max(len(terms), _FEWEST_TERMS)
            # A formula is short, and by its heading alone would outrank the prose around it.
            bare = passage.text.startswith(("$$", LOST_FORMULA)) and len(terms) < _FEWEST_TERMS
            for term, count in Counter(terms if bare else terms + heading).items():
                if term not in self.postings:
                    self.postings[term] = array("I")
                self.postings[term].extend((passage.index, count))
        self.total_length = sum(self.lengths.values())
        self.bytes = (
            1000 + 100 * len(self.lengths) + sum(200 + 4 * len(each) for each in self.postings.values())
        )


def best(indexes: Sequence[Index], query: str, limit: int) -> list[tuple[int, int]]:
    """The best passages first, each as the place of its Index and its own index."""
    count = sum(len(index.lengths) for index in indexes)
    if not count:
        return []
    usual_length = sum(index.total_length for index in indexes) / count
    hits = []
    for place, index in enumerate(indexes):
        terms, words = index.terms.of_query(query)
        known = sorted(terms & index.postings.keys())
        needed = 1 if words == 1 else 2 if words <= 8 else 3
        scores: defaultdict[int, float] = defaultdict(float)
        matches: defaultdict[int, int] = defaultdict(int)
        for term in known:
            holders = sum(len(each.postings.get(term, ())) for each in indexes) // 2
            rarity = math.log(1 + (count - holders + 0.5) / (holders + 0.5))
            postings = index.postings[term]
            # One word of a short question is enough, unless it looks like chance: the material only
            # mentions it in passing, and lacks the question's other words.
            topical = term in index.headed or sum(postings[1:7:2]) >= 3 or len(known) >= words
            worth = needed if topical and words <= 3 else 1
            for passage, times in zip(postings[::2], postings[1::2], strict=True):
                length = 1 - _B + _B * index.lengths[passage] / usual_length
                scores[passage] += rarity * times * (_K1 + 1) / (times + _K1 * length)
                matches[passage] += worth
        hits += [(-score, place, passage) for passage, score in scores.items() if matches[passage] >= needed]
    ranked = heapq.nsmallest(limit, hits)
    return [(place, passage) for score, place, passage in ranked if score <= ranked[0][0] * _WEAKEST]


def best_texts(language: str, texts: Sequence[str], query: str, limit: int) -> list[int]:
    """The places of the texts that match a query, best first. For a few texts that are searched once."""
    index = Index(language, (Passage(index=place, text=text) for place, text in enumerate(texts)))
    return [place for _, place in best([index], query, limit)]
