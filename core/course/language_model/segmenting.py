"""Plain text as the words and sentences of a language model, by the built-in pipeline's rules."""

import numpy as np

from postille.core.corpus.words import Words
from postille.core.formats.decoding import blocks
from postille.core.progress import Progress, no_progress
from postille.core.tagging.builtin.sentences import LINE, PARAGRAPH, sentence_starts
from postille.core.tagging.builtin.tokenizer import tokenize


def segment(content: str, progress: Progress = no_progress) -> Words:
    words, done = Words(), 0
    for block in blocks(content, "\n\n" if "\n\n" in content else "\n"):
        progress(done / len(content))
        done += len(block)
        tokens = tokenize(block)
        opens = np.zeros(len(tokens.forms), bool)
        opens[sentence_starts(tokens.forms, _with_lines_as_sentences(tokens.forms, tokens.gaps))] = True
        words.splice(len(words), len(words), Words.of(form=tokens.forms, opens=opens))
    return words


def _with_lines_as_sentences(forms: list[str], gaps: list[int]) -> list[int]:
    """Corpora for language models come one sentence a line, often with no capital and no full stop.

    So a line ends its sentence, unless that began with a capital and the next line goes on in lower case.
    """
    gaps, first = gaps.copy(), 0
    for index in np.flatnonzero(np.array(gaps) >= LINE).tolist():
        if gaps[index] == PARAGRAPH or forms[first][0].islower() or not forms[index][0].islower():
            gaps[index], first = PARAGRAPH, index
    return gaps
