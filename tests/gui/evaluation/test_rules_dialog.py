from postille.gui.evaluation.rules_dialog import RulesDialog
from tests.builders import to_correct


def test_the_commonest_confusion_is_proposed_and_a_tag_is_not_merged_with_itself(user):
    user.open_document(to_correct("dort/NOUN beau/ADV grand/ADV un/X un/X un/X"))
    user.press("v", "j", "j", "w", "w", "w")
    dialog = RulesDialog(user.window)
    assert (dialog.expected.currentText(), dialog.predicted.currentText()) == ("ADJ", "ADV")
    assert dialog.merge_button.isEnabled()
    dialog.predicted.setCurrentText("ADJ")
    assert not dialog.merge_button.isEnabled()
    assert not dialog.cost_button.isEnabled()
