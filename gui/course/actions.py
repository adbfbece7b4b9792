"""The one menu of the other evaluations."""

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu, Needs
from postille.gui.course import launch

ACTIONS = [
    Action("classifier", N_("Classifier: open a table of items…"), launch.choose_items, Menu.COURSE, 10,
           needs=Needs.NOTHING),
    Action("one_tag", N_("One tag against the rest…"), launch.opener("classifier.one_tag", "OneTagWindow"),
           Menu.COURSE, 10, needs=Needs.COMPARISON),
    Action("typed_matrix", N_("Type a matrix as counts…"), launch.opener("typed_matrix", "TypedMatrixWindow"),
           Menu.COURSE, 10, needs=Needs.NOTHING),
    Action("langid", N_("Language identification…"), launch.opener("langid", "LangidWindow"), Menu.COURSE, 20,
           needs=Needs.NOTHING),
    Action("bleu", N_("Translation: BLEU and chrF…"), launch.opener("bleu", "BleuWindow"), Menu.COURSE, 20,
           needs=Needs.NOTHING),
    Action("perplexity", N_("Language model: perplexity…"), launch.opener("perplexity", "PerplexityWindow"),
           Menu.COURSE, 20, needs=Needs.NOTHING),
]  # fmt: skip
