"""Finding a tag from a few typed letters, for tagsets too big for single keys."""

from postille.core.search.folding import fold
from postille.core.tagsets.tagset import Tag, Tagset


def tags_matching(tagset: Tagset, typed: str) -> list[Tag]:
    """Best first: the very name, names that begin so, names that hold it, then titles that do."""
    wanted = _plain(typed.strip())

    def tests(tag: Tag) -> tuple[bool, ...]:
        name = _plain(tag.name)
        in_title = all(piece in f"{name} {_plain(tag.title)}" for piece in wanted.split())
        return tag.name == typed.strip(), name == wanted, name.startswith(wanted), wanted in name, in_title

    return sorted((tag for tag in tagset.tags if any(tests(tag))), key=tests, reverse=True)


def _plain(string: str) -> str:
    return fold(string, ignore_case=True, ignore_accents=True)
