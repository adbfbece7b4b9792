import numpy as np
import pytest

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Layer, as_reference
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.evaluation import adjudication
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.comparison import Comparison
from tests.builders import tagged

CORPUS = tagged("a/X b/X c/X d/X").corpus


def layer(name, tags, rank=0, person=True):
    found = tagged(" ".join(map("/".join, zip("abcd", tags.split(), strict=True))), name).layers[0]
    found = as_reference(found) if person else found
    return Layer(found.info, found.words, rank)


def test_only_words_that_two_people_reviewed_are_compared():
    people = [layer("Anne", "X X X X"), layer("Bob", "X ADJ ADJ X"), layer("Eve", "ADV ADJ X X")]
    people[0].words.assign(np.array([0, 1]), Words.of(status=[Status.UNREVIEWED, Status.UNSURE]))
    assert Agreement(CORPUS, people[:2]).size == 2
    everyone = Agreement(CORPUS, people, [layer("tagger", "X X X X", person=False)])
    assert everyone.disputed().tolist() == [0, 2]
    assert [pair.scores.accuracy for pair in everyone.pairs] == [0.5, 1, 0.5]
    assert [pair.scores.accuracy for pair in everyone.tagger_pairs[0]] == [1, 0.5, 0.5]


def test_adjudication_leaves_only_the_disagreements_to_decide():
    people = [layer("Anne", "X VERB X X"), layer("Bob", "X ADJ X X", 1), layer("Eve", "X VERB X X", 2)]
    reference = adjudication.adjudication_layer(CORPUS, people, "both", anonymous=False)
    assert reference.words.strings("tag") == ["X", "", "X", "X"]
    assert reference.words["status"].tolist() == [1, 0, 1, 1]
    assert adjudication.undecided_words(reference).tolist() == [1]
    assert not Comparison(CORPUS, reference, people[0]).coverage.representative
    assert [(p.tag, p.authors) for p in adjudication.proposals(reference, people, 1)] == [
        ("ADJ", ("Bob",)),
        ("VERB", ("Anne", "Eve")),
    ]


def test_two_taggers_agreeing_do_not_make_a_word_reviewed():
    taggers = [layer("a", "X VERB X X", person=False), layer("b", "X ADJ X X", 1, person=False)]
    reference = adjudication.adjudication_layer(CORPUS, taggers, "both", anonymous=True)
    assert (reference.words["status"].any(), reference.info.saw) == (False, "a, b")


def test_a_copy_holds_nothing_that_its_annotator_should_not_see():
    tagger = layer("tagger", "X VERB X X", person=False)
    (blind,) = adjudication.annotator_copy(CORPUS, tagger, "Anne", blind=True).layers
    assert (blind.words.strings("tag"), blind.words.vocabulary("tag").strings, blind.info.saw) == (
        [""] * 4,
        [""],
        "",
    )
    assert adjudication.annotator_copy(CORPUS, tagger, "Anne", blind=False).layers[1].info.saw == "tagger"
    with pytest.raises(InputError):
        adjudication.annotator_copy(CORPUS, layer("Bob", "X X X X"), "Anne", blind=False)
