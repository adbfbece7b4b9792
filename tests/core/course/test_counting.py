"""Counts that follow edits equal those made afresh."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Words
from postille.core.course.classifier import storing, subset
from postille.core.course.classifier.items import Items, System
from postille.core.course.classifier.outcome import Outcome, judge
from postille.core.course.classifier.reading import read_items
from postille.core.course.classifier.task import Task
from postille.core.formats.options import AUTOMATIC
from postille.core.progress import no_progress
from postille.gui.scores.choice import Choice

ITEM = st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 4))
EDIT = st.tuples(st.sets(st.integers(0, 11), min_size=1), st.sampled_from(["", "a", "b", "c", "new"]))


def members(found):
    return [found[rank] for rank in range(len(found))]


@given(
    st.lists(ITEM, min_size=12, max_size=12),
    st.lists(EDIT, max_size=4),
    st.sampled_from([("", None), ("a", None), ("a", 0), ("a", 0.5), ("a", 1)]),
)
def test_a_task_follows_edits(rows, edits, view):
    (positive, threshold), (expected, labels, quarters) = view, np.array(rows).T
    items = Items.of("items", ["x"] * 12, Vocabulary(["", "a", "b", "c"]), expected)
    task = Task(items, system := System("system", labels, {"a": quarters / 4}), positive)
    for edited, label in edits:
        items.reference.words.assign(edited := np.array(sorted(edited)), Words.of(tag=[label]))
        task.follow(edited)
    outcome, fresh = Outcome(task, threshold), judge(items, system, positive, threshold)
    pairs = [fresh.labels_of(row) for row in range(12)]
    counts = Counter(pair for pair in pairs if pair[0])
    assert {cell: outcome.confusion.count(*cell) for cell in counts} == counts
    assert (outcome.checked, outcome.representative) == (counts.total(), fresh.representative)
    errors = [row for row, pair in enumerate(pairs) if pair[0] not in ("", pair[1])]
    assert members(outcome.rows_in(Choice(errors=True).holds)) == errors


def test_a_cell_among_hundreds_of_classes():
    classes, codes = Vocabulary(["", *map(str, range(1, 400))]), np.arange(400)
    items = Items.of("items", ["x"] * 400, classes, codes)
    outcome = judge(items, System("system", codes[::-1]))
    assert members(outcome.rows_in(Choice(frozenset([("300", "99")])).holds)) == [300]


@given(st.lists(st.booleans(), min_size=1, max_size=30), st.data())
def test_a_subset_across_blocks(flags, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subset, "_BLOCK", 4)
        mask = np.array(flags)
        found = subset.Subset(len(mask), mask.__getitem__)
        mask[row := data.draw(st.integers(0, len(mask) - 1))] = True
        found, rows = found.after_edit(np.array([row])), np.flatnonzero(mask)
        assert members(found) == rows.tolist()
        bounds = st.tuples(*[st.integers(0, len(rows) - 1)] * 2).map(sorted)
        spans = [range(first, last + 1) for first, last in data.draw(st.lists(bounds, max_size=3))]
        assert found.among(spans).tolist() == sorted({rows[rank] for span in spans for rank in span})


def test_answers_stored_in_pieces_come_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "_ROWS_A_SETTING", 2)
    rows = [f"t{rank},{rank % 2},{rank // 3},0.{rank + 1}" for rank in range(5)]
    (table := tmp_path / "items.csv").write_text("\n".join(["text,gold,predicted,probability", *rows]))
    storing.import_items(table, project := tmp_path / "items.postille", AUTOMATIC, "", no_progress)
    items = storing.read_stored_items(project)
    [system] = items.systems
    assert items.classes.decode(system.labels) == list("00011")
    assert system.probabilities["1"].tolist() == read_items(table).systems[0].probabilities["1"].tolist()
