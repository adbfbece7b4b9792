"""A folder with one file or subfolder a language, split into training and test passages."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from postille.core.course.langid.methods import Settings, words_of
from postille.core.errors import InputError
from postille.core.formats.decoding import read_text
from postille.core.formats.limits import check_characters
from postille.core.formats.options import ReadOptions
from postille.core.formats.reading import files_in, read_document
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

MOST_LANGUAGES = 500
# A folder of samples often comes with a word about them, which is not a language.
_ABOUT = ("readme", "lisezmoi", "lisez-moi", "license", "licence", "sources")

Passages = list[str]


@dataclass(frozen=True)
class Split:
    languages: list[str]
    training: list[Passages]
    test: list[Passages]
    repeats: int  # passages left out because they were met before, or in two languages


def split_folder(folder: Path, settings: Settings, progress: Progress = no_progress) -> Split:
    """Each line is a passage. Nothing leaks: no passage is kept twice, even with other case, digits or
    punctuation, and a language that has several files is split by whole files.
    """
    sources = _files_by_language(folder)
    texts: dict[str, list[dict[str, str]]] = {}
    lines = characters = 0
    for rank, (language, files) in enumerate(sources.items()):
        progress(rank / len(sources))
        texts[language], seen = [], set[str]()
        for file in files:
            content = _read(file)
            check_characters(folder, characters := characters + len(content))
            keyed = [(key, line.strip()) for line in _passages(content) if (key := " ".join(words_of(line)))]
            if not keyed:
                message = _("This file is empty, or holds no word. Add text in its language, or remove it.")
                raise InputError.at(file, message)
            lines += len(keyed)
            texts[language].append({key: line for key, line in keyed if key not in seen})
            seen.update(texts[language][-1])
    uses = Counter(key for files in texts.values() for file in files for key in file)
    training, test = [], []
    for language, keyed_files in texts.items():
        kept = [
            own for file in keyed_files if (own := [line for key, line in file.items() if uses[key] == 1])
        ]
        units = kept if len(kept) > 1 else [[line] for line in chain(*kept)]
        if len(units) < 2:
            message = _(
                "The language “{name}” needs at least two passages of its own, one to learn from and one to "
                "test. Put each passage on its own line."
            )
            raise InputError.at(sources[language][0], message.format(name=language))
        # Seeded by language, so that adding one leaves the others' split as it was.
        learnt, tested = _divide(units, settings.test_share, random.Random(f"{settings.seed} {language}"))
        training.append(learnt)
        test.append(tested)
    return Split(list(sources), training, test, lines - sum(map(len, training + test)))


def _files_by_language(folder: Path) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise InputError.at(
            folder, _("This is not a folder. Choose one with a file or a subfolder for each language.")
        )
    sources: dict[str, list[Path]] = {}
    for file in files_in(folder):
        if file.stem.casefold() not in _ABOUT:
            top = file.relative_to(folder).parts[0]
            sources.setdefault(file.stem if top == file.name else top, []).append(file)
    for child in folder.iterdir():
        if child.is_dir() and child.name not in sources and child.name[0] not in "._":
            raise InputError.at(
                child, _("This folder holds no text. Add files in its language, or remove it.")
            )
    if not 2 <= len(sources) <= MOST_LANGUAGES:
        message = _(
            "Languages found: {count}. From 2 to {most} are needed, each in its own file or subfolder."
        )
        raise InputError.at(folder, message.format(count=len(sources), most=MOST_LANGUAGES))
    return dict(sorted(sources.items()))


def _read(file: Path) -> str:
    if file.suffix.lower() in (".docx", ".odt", ".xml", ".conllu"):
        return read_document([file], ReadOptions(annotations=False)).corpus.content
    return read_text(file)


def _passages(content: str) -> Passages:
    lines = content.strip().splitlines()
    return re.split(r"(?<=[.!?…])\s+", lines[0]) if len(lines) == 1 else lines


def _divide(units: list[Passages], share: float, shuffler: random.Random) -> tuple[Passages, Passages]:
    """Test takes each unit that brings it closer to its share. Neither side is left empty."""
    shuffler.shuffle(units)
    missing = share * sum(map(len, units))
    training: list[Passages] = []
    test: list[Passages] = []
    for unit in units:
        if len(unit) < 2 * missing:
            test.append(unit)
            missing -= len(unit)
        else:
            training.append(unit)
    for empty, other in ((test, training), (training, test)):
        if not empty:
            other.sort(key=len)
            empty.append(other.pop(0))
    return list(chain(*training)), list(chain(*test))
