"""Lists of the ways in which a statement may begin."""

from collections.abc import Sequence

_Tree = dict[str, "_Tree"]


class Phrases:
    def __init__(self, phrases: str) -> None:
        """They are separated by commas."""
        self._tree: _Tree = {}
        for phrase in phrases.split(","):
            node = self._tree
            for word in (*phrase.split(), ""):  # the empty word ends a phrase
                node = node.setdefault(word, {})

    def begin(self, words: Sequence[str]) -> bool:
        node = self._tree
        for word in words:
            if word not in node:
                return False
            if "" in (node := node[word]):
                return True
        return False
