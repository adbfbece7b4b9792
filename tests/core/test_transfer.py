import multiprocessing

import numpy as np

from postille.core import long_text, transfer
from postille.core.corpus.words import Words
from tests.builders import contents


def test_long_values_arrive_whole_and_writable(monkeypatch):
    for module in (long_text, transfer):
        monkeypatch.setattr(module, "PIECE", 16)
    text, words = "abc" * 9 + "œ" * 20 + "𝔸", Words.of(start=range(40), form=[f"w{n}" for n in range(40)])
    ours, theirs = multiprocessing.Pipe()
    with ours, theirs:
        transfer.send((text, words, np.zeros(0), np.ones((9, 3))), ours)
        same_text, same_words, empty, table = transfer.receive(theirs)
    assert (same_text, contents(same_words), empty.size) == (text, contents(words), 0)
    assert table.flags.writeable and table.tolist() == [[1, 1, 1]] * 9
