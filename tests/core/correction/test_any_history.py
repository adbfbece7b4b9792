"""Whatever a user does, in whatever order, the counts stay true and everything can be undone."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from postille.core.corpus.columns import Route
from postille.core.correction.details import set_details
from postille.core.correction.recut import merge_with_next, split_token, surface, toggle_contraction
from postille.core.correction.repeats import Recutting, Retagging
from postille.core.correction.sentences import join_sentences, place_to_join, place_to_split, split_sentences
from postille.core.correction.tokens import recut_tokens
from postille.core.errors import InputError
from postille.core.evaluation.comparison import Comparison
from postille.core.progress import no_progress
from postille.core.project import review
from postille.core.project.project import Project
from tests.builders import contents, to_correct

LISTING = """
Viens/PROPN -/PUNCT tu/VERB du=de/ADP+le/DET ciel/NOUN ou/CCONJ sors/ADV -/PUNCT tu/VERB des/ADP abîmes/NOUN
Tu/VERB verses/VERB au/ADP ciel/NOUN du=de/ADP+le/DET vin/NOUN des/ADP dieux/NOUN
"""
PLACES = st.integers(0, 200)
TAGS = st.sampled_from(["PRON", "VERB", "DET", "NOUN"])


def cells(comparison):
    confusion = comparison.confusion
    return {
        (ours, theirs): count
        for ours in confusion.labels
        for theirs in confusion.labels
        if (count := confusion.count(ours, theirs))
    }


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.start = Path(tempfile.mkdtemp()), to_correct(LISTING)
        self.follow(Project.create(self.folder / "p.postille", self.start))
        self.states, self.present = [contents(self.words)], 0

    def follow(self, project):
        self.project, self.layer = project, project.layer(1)
        self.words, self.corpus = self.layer.words, project.corpus
        self.live = Comparison(self.corpus, self.layer, project.layer(0))
        project.listeners.append(lambda change: self.live.update(change, project.corpus))

    def apply(self, edits):
        if self.project.apply("gesture", edits).effects:
            self.present += 1
            self.states[self.present :] = [contents(self.words)]

    def repeat(self, repeat, skipped):
        reviewed = np.count_nonzero(self.words["status"])
        places = np.sort(repeat.ranked(self.corpus, self.words)[skipped:])
        assert not self.words["status"][places].any()
        self.apply(repeat.edits(self.corpus, self.layer, places, no_progress))
        assert np.count_nonzero(self.words["status"]) >= reviewed

    def recut(self, place, way, throughout, *typed):
        first = self.words.token_of(place % len(self.words)).start
        with suppress(InputError):
            recut = way(self.corpus, self.words, first, *typed)
            example = self.words.take(slice(first, first + recut.count))
            self.apply(recut_tokens(self.corpus, self.layer, np.array([first]), recut))
            if throughout:
                self.repeat(Recutting(example, recut, ""), 0)

    @rule(place=PLACES, tag=TAGS, skipped=st.none() | st.integers(0, 1))
    def tag(self, place, tag, skipped):
        word = place % len(self.words)
        self.apply(review.set_tag(self.layer, np.array([word]), tag, Route.IN_ORDER))
        if skipped is not None:
            self.repeat(Retagging.of(self.words, word), skipped)

    @rule(place=PLACES, gesture=st.sampled_from([review.confirm, review.mark_unsure, review.mark_wrong]))
    def mark(self, place, gesture):
        rows = np.arange(len(self.words))[place % len(self.words) :][: 8 if gesture is review.confirm else 1]
        self.apply(gesture(self.layer, rows, Route.IN_ORDER))

    @rule(place=PLACES, note=st.sampled_from(["", "see", "<b>"]))
    def leave_a_note(self, place, note):
        self.apply(set_details(self.layer, place % len(self.words), {"note": note}))

    @rule(place=PLACES, way=st.sampled_from([merge_with_next, toggle_contraction]), throughout=st.booleans())
    def merge_or_contract(self, place, way, throughout):
        self.recut(place, way, throughout)

    @rule(place=PLACES, at=st.integers(1, 3), throughout=st.booleans())
    def split(self, place, at, throughout):
        written = surface(self.corpus, self.words, place % len(self.words))
        self.recut(place, split_token, throughout, f"{written[:at]} {written[at:]}")

    @rule(place=PLACES, joining=st.booleans())
    def cut_sentences(self, place, joining):
        word = place % len(self.words)
        with suppress(InputError):
            place = (
                place_to_join(self.corpus, self.words, word) if joining else place_to_split(self.words, word)
            )
            self.apply((join_sentences if joining else split_sentences)(self.layer, np.array([place])))

    @rule()
    def undo(self):
        assert (self.project.undo() is not None) == (self.present > 0)
        self.present = max(self.present - 1, 0)

    @rule()
    def redo(self):
        assert (self.project.redo() is not None) == (self.present < len(self.states) - 1)
        self.present = min(self.present + 1, len(self.states) - 1)

    @rule()
    def reopen(self):
        self.project.close()
        self.follow(Project(self.project.path))

    @invariant()
    def live_counts_equal_a_recount(self):
        recount = Comparison(self.corpus, self.layer, self.project.layer(0))
        assert (cells(self.live), self.live.coverage) == (cells(recount), recount.coverage)

    @invariant()
    def the_text_and_the_prediction_never_change(self):
        assert self.project.corpus == self.start.corpus
        assert contents(self.project.layer(0).words) == contents(self.start.layers[0].words)
        tokens = [surface(self.corpus, self.words, word) for word in np.flatnonzero(self.words["part"] == 0)]
        assert "".join("".join(tokens).split()) == "".join(self.corpus.content.split())

    @invariant()
    def history_holds_each_state(self):
        assert contents(self.words) == self.states[self.present]

    def teardown(self):
        while self.project.undo():
            pass
        restored = contents(self.words)
        self.project.close()
        shutil.rmtree(self.folder)
        assert restored == contents(self.start.layers[1].words)


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=40, stateful_step_count=30)
