"""Learning from a person's corrections: a copy of the built-in pipeline, adapted to the reviewed words."""

import re
import zlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.errors import InputError
from postille.core.i18n import _, ngettext, number, percent
from postille.core.progress import Progress, no_progress
from postille.core.tagging.builtin.folder import check_vacant, copying, update_meta
from postille.core.tagging.builtin.labels import LABEL_CODES, LABELS
from postille.core.tagging.builtin.lexicon import may_contract
from postille.core.tagging.builtin.tagger import Tagger, tokens_of
from postille.core.tagging.catalogue import BUILTIN, COMPONENT, PipelineInfo, find_pipeline, stored_folder
from postille.core.tagging.passages import token_passages
from postille.core.tagging.probabilities import Floats, softmax
from postille.core.tagging.seen import HEAD, TrainingRecord, seen_in_training

MOST_WORDS = 200_000
COLUMNS_READ = ("start", "end", "part", "opens", "tag", "status")
_ONE_KEPT_IN = 5
_FEW_ERRORS = 30
_UNREVIEWED_WEIGHT = 0.2
_NO_LABEL = -1
_PASSAGE = 90_000
_READING_SHARE, _FITTING_SHARE = 0.4, 0.5


@dataclass(frozen=True)
class Adaptation:
    pipeline: PipelineInfo
    learned: int  # reviewed words
    kept_aside: int  # words of wholly reviewed sentences that neither pipeline learned from
    wrong_before: int
    wrong_after: int

    @property
    def before(self) -> float | None:
        return 1 - self.wrong_before / self.kept_aside if self.kept_aside else None

    @property
    def after(self) -> float | None:
        return 1 - self.wrong_after / self.kept_aside if self.kept_aside else None

    def summary(self) -> str:
        learned = ngettext(
            "Learned from {count} reviewed word.", "Learned from {count} reviewed words.", self.learned
        ).format(count=number(self.learned))
        if not self.kept_aside:
            return (
                learned + " " + _("The gain cannot be measured: too few new sentences are wholly reviewed.")
            )
        measured = _(
            "On {count} words of sentences kept aside, accuracy was {before} and is now {after} "
            "(errors: {wrong_before}, now {wrong_after})."
        ).format(
            count=number(self.kept_aside),
            before=percent(self.before),
            after=percent(self.after),
            wrong_before=number(self.wrong_before),
            wrong_after=number(self.wrong_after),
        )
        caution = [_("These are too few to be sure of a difference.")] * (self.wrong_before < _FEW_ERRORS)
        return " ".join([learned, measured, *caution])


def free_folder(title: str) -> Path:
    """A place in the user's data folder for a pipeline adapted to the text of this title."""
    stem = "-".join(["adapted", *re.findall(r"\w+", title)])[:60]
    folders = (stored_folder() / (stem if rank == 1 else f"{stem}-{rank}") for rank in count(1))
    return next(folder for folder in folders if not folder.exists())


def adapt(
    corpus: Corpus,
    layer: Layer,
    folder: Path,
    progress: Progress = no_progress,
    base: PipelineInfo | str = BUILTIN,
) -> Adaptation:
    """Write the adapted pipeline in `folder`. One sentence in five is kept aside, and never learned."""
    from postille.core.tagging.builtin.refitting import refit

    base = find_pipeline(base)
    if not base.is_native:
        raise InputError(_("Only the built-in pipeline, or one adapted from it, can learn from corrections."))
    check_vacant(folder)
    words = _reviewed_sentences(corpus, layer)
    tagger = Tagger(base.location)
    keys, forms, states, logits = _read(tagger, corpus, words, progress)
    (tokens,) = np.nonzero(words["part"] == 0)
    sizes = np.diff(tokens, append=len(words))
    labels = _labels(words, tokens, sizes, [keys[form] for form in forms.tolist()])
    labels[logits[np.arange(len(labels)), labels] < -1000] = _NO_LABEL

    (openers,) = np.nonzero(words["opens"][tokens])
    lengths = np.diff(openers, append=len(tokens))
    starts, ends = words["start"][tokens[openers]], words["end"][tokens[openers + lengths - 1]]
    texts = [corpus.content[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    # Drawn by its own letters, so that a repeated sentence is never on both sides. A short one
    # would pass for learned among learned neighbours.
    letters = [re.sub(r"\W", "", text.lower()) for text in texts]
    drawn = np.array(
        [len(plain) >= HEAD and zlib.crc32(plain.encode()) % _ONE_KEPT_IN == 0 for plain in letters]
    )
    is_whole = np.logical_and.reduceat(labels != _NO_LABEL, openers)
    is_new = ~np.logical_or.reduceat(seen_in_training(base, corpus, words)[tokens], openers)
    aside = drawn & is_whole & is_new
    if aside.all():
        aside[:] = False
    tested = np.repeat(aside, lengths)

    targets = _targets(labels[~tested], logits[~tested], forms[~tested])
    fitted = refit(
        states[~tested],
        logits[~tested],
        forms[~tested],
        targets,
        len(keys),
        lambda share: progress(_READING_SHARE + _FITTING_SHARE * share),
    )
    adapted = logits[tested] + fitted.shift(states[tested], forms[tested])
    before, after = (
        sizes[tested] @ (scores.argmax(1) != labels[tested]) for scores in (logits[tested], adapted)
    )

    network = tagger.network
    network.weights["output.weight"][:, : len(LABELS)] += fitted.weights
    network.weights["output.bias"][: len(LABELS)] += fitted.bias
    for key, biases in zip(keys.strings, fitted.form_biases.astype(float), strict=True):
        if np.abs(biases).max() > 0.005:
            network.learned[key] = (biases + network.learned.get(key, 0)).round(3).tolist()
    learned_texts = [text for text, is_aside in zip(texts, aside, strict=True) if not is_aside]
    with copying(base.location, folder) as draft:
        network.save_learning(draft / COMPONENT)
        TrainingRecord.of(learned_texts, tagger.record).save(draft / COMPONENT)
        description = f"Adapted by Postille from {base.name} {base.version}, to a person's corrections."
        update_meta(draft, name="postille_adapted", description=description, performance={})
        progress(1)
    pipeline = find_pipeline(folder.name if folder.parent == stored_folder() else folder.resolve())
    learned = sizes[~tested & (labels != _NO_LABEL)].sum()
    return Adaptation(pipeline, int(learned), int(sizes[tested].sum()), int(before), int(after))


def _has_final_tag(words: Words) -> Mask:
    return np.isin(words["status"], [Status.CONFIRMED, Status.CORRECTED])


def _reviewed_sentences(corpus: Corpus, layer: Layer) -> Words:
    """The sentences that hold a reviewed word; those with a correction first, if there are too many."""
    words = layer.words
    included = ~corpus.excludes(words["start"])
    reviewed = _has_final_tag(words) & included
    if not reviewed.any():
        raise InputError(_("No word is reviewed yet. Confirm or correct some sentences first."))
    is_universal = np.array([tag in LABEL_CODES for tag in words.vocabulary("tag").strings])
    if is_universal[words["tag"][reviewed]].mean() < 0.9:
        raise InputError(_("The built-in pipeline learns universal tags (UPOS), and this layer has others."))
    sentence = np.cumsum(words["opens"])
    corrected = included & (words["status"] == Status.CORRECTED)
    worth = (np.bincount(sentence, reviewed) > 0).astype(int) + (np.bincount(sentence, corrected) > 0)
    order = np.argsort(-worth, kind="stable")
    sizes = np.bincount(sentence)[order]
    worth[order[np.cumsum(sizes) - sizes >= MOST_WORDS]] = 0
    rows = (worth[sentence] > 0) & included
    opens = np.diff(sentence[rows], prepend=-1) > 0
    return words.take(rows, COLUMNS_READ).with_columns(Words.of(opens=opens))


def _read(
    tagger: Tagger, corpus: Corpus, words: Words, progress: Progress
) -> tuple[Vocabulary, Indices, Floats, Floats]:
    """The forms in lower case, then each token's form, state and logits."""
    keys = Vocabulary()
    forms, states, logits = [], [], []
    for passage in token_passages(corpus, words, 0, _PASSAGE):
        progress(_READING_SHARE * passage.offset / len(corpus.content))
        reading = tagger.read(*tokens_of(passage))
        forms.append(keys.encode([tagger.keys[row] for row in reading.forms.tolist()]))
        states.append(reading.states)
        logits.append(reading.logits)
    return keys, np.concatenate(forms), np.concatenate(states), np.concatenate(logits)


def _labels(words: Words, tokens: Indices, sizes: Indices, keys: list[str]) -> Indices:
    tags = words.strings("tag")
    labels = []
    for first, size, key in zip(tokens.tolist(), sizes.tolist(), keys, strict=True):
        label = "+".join(tags[first : first + size])
        # A layer that leaves `du` whole still means the contraction.
        labels.append(LABEL_CODES.get((label == "ADP" and may_contract(key)) or label, _NO_LABEL))
    return np.where(np.logical_and.reduceat(_has_final_tag(words), tokens), labels, _NO_LABEL)


def _targets(labels: Indices, logits: Floats, forms: Indices) -> Floats:
    """Reviewed tags, and lightly the tagger's own on other forms: else it would be shown errors alone."""
    reviewed = labels != _NO_LABEL
    targets = softmax(logits) * np.float32(_UNREVIEWED_WEIGHT)
    targets[np.isin(forms, forms[reviewed & (labels != logits.argmax(1))])] = 0
    targets[reviewed] = np.eye(len(LABELS))[labels[reviewed]]
    return targets
