"""The tools of correction, through real keys and clicks."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.text import Corpus, Text
from postille.gui.correction import background
from tests.builders import contents, tagged, to_correct
from tests.core.correction.documents import doubting

LISTING = """
Viens/PROPN -/PUNCT tu/VERB du/ADP ciel/NOUN
Sors/ADV -/PUNCT tu/VERB du/ADP gouffre/NOUN
Il/PRON a/AUX tu/VERB son/DET nom/NOUN
Dis/VERB -/PUNCT tu/VERB vrai/ADJ grand-père/NOUN
"""
DOUBTS = {0: (0.7, "VERB"), 2: (0.5, "PRON"), 5: (0.9, "VERB"), 7: (0.6, "PRON"), 13: (0.97, "NOUN")}


@pytest.fixture(params=["at once", "in the background"])
def linguist(user, request, monkeypatch):
    if request.param != "at once":
        monkeypatch.setattr(background, "_WORDS_AT_ONCE", 0)
    user.open_document(doubting(LISTING, DOUBTS))
    return user


@pytest.fixture
def reader(user):
    user.open_document(doubting(LISTING, DOUBTS))
    return user


def do(user, *keys):
    for key in keys:
        user.press(key)
        user.settle()


def write(user, typed):
    QTest.keyClicks(QApplication.focusWidget(), typed)
    do(user, "Return")


def forms(user):
    return " ".join(user.workspace.words.strings("form"))


def selection(user):
    return user.workspace.selection.words.tolist()


def offer(user):
    user.wait_until(user.page.correction.bar.offer.isVisible, 5)
    return user.page.correction.bar.offer.text()


def test_the_doubtful_words_come_first_at_one_key_each(linguist):
    do(linguist, "Ctrl+D")
    assert (selection(linguist), linguist.workspace.cursor) == ([2, 7, 0, 5], 2)
    do(linguist, "b", "b", "b", "Space")
    assert [linguist.tags()[word] for word in (2, 7, 0, 5)] == ["PRON", "PRON", "VERB", "ADV"]
    assert linguist.window.last_action.text() == "Every word of the selection is reviewed"
    assert set(linguist.workspace.words["route"][[2, 7, 0, 5]]) == {Route.PICKED}
    assert not linguist.workspace.comparison.coverage.representative


def test_the_words_that_a_queue_skipped_are_not_confirmed_by_mistake(reader):
    do(reader, "Ctrl+D", "Space", "Ctrl+Return")
    assert reader.workspace.comparison.coverage.reviewed == 1
    do(reader, "Esc", "Ctrl+Return")
    assert reader.workspace.comparison.coverage.reviewed == 8


def test_the_slider_widens_the_queue_from_the_keyboard(linguist):
    do(linguist, "Ctrl+D", "Ctrl+D", "Right", "Return")
    assert selection(linguist) == [2, 7, 0, 5, 13]
    assert linguist.page.text.hasFocus()


def test_after_fixing_a_neighbour_the_queue_resumes(linguist):
    do(linguist, "Ctrl+D", "Space", "Right", "d")
    assert (linguist.tags()[8], linguist.workspace.cursor) == ("DET", 7)


def test_a_queue_follows_a_merge(linguist):
    do(linguist, "Ctrl+D", "Left", "g")
    assert linguist.selected() == ["- tu", "tu", "Viens", "Sors"]


def test_tags_without_probabilities_have_no_queue(user):
    user.open_document(to_correct(LISTING))
    do(user, "Ctrl+D", "b")
    assert "no probabilities" in user.notices()["error"]
    assert not user.workspace.words["status"].any()


def test_two_taggers_make_a_queue(linguist):
    do(linguist, "Ctrl+Shift+D")
    assert "two predictions" in linguist.notices()["error"]
    linguist.workspace.project.add_layers("other", tagged(LISTING.replace("ADV", "VERB"), "other").layers)
    do(linguist, "Ctrl+Shift+D")
    assert linguist.selected() == ["Sors"]
    assert linguist.page.correction.disagreements.tags.text() == "ADV / VERB"


def test_a_sample_is_confirmed_by_whole_sentences_and_estimates_the_corpus(linguist):
    do(linguist, "Ctrl+G", "Right", "Right", "o", "Return", "Return")
    sample = linguist.page.correction.sample
    linguist.wait_until(lambda: sample.estimate, 5)
    assert (sample.estimate.words, sample.estimate.accuracy) == (10, 0.9)
    assert "about 90.0%" in sample.result.text()
    assert sample.needed.text() == "needs about 2 more sentences"
    words = linguist.workspace.words
    assert set(words["route"][words["status"] != 0]) == {Route.SAMPLE}
    assert linguist.workspace.comparison.coverage.representative


def test_after_a_queue_the_headline_leads_to_a_sample_and_keeps_its_estimate(user):
    user.open_document(doubting(LISTING * 5, DOUBTS))
    headline, path = user.page.scores.headline, user.workspace.project.path
    do(user, "Ctrl+D", "b", "b")
    assert (headline.score.text(), headline.confirm.isVisible()) == ("2 corrections", False)
    user.page.scores.tabs.setCurrentWidget(user.page.scores.per_tag)
    assert user.page.scores.bias.isVisible()
    user.click(headline.caveat, QPoint(5, 5))
    user.settle()
    do(user, "Return", "Return", "Return", "Esc")
    user.wait_until(lambda: "from 3 sampled sentences" in headline.detail.text(), 5)
    shown = headline.score.text()
    assert shown == f"Accuracy about {user.page.correction.sample.estimate.accuracy:.1%}"
    do(user, "Ctrl+W")
    user.open(path)
    user.wait_until(lambda: user.page.scores.headline.score.text() == shown, 5)


def test_fixing_a_proper_noun_leaves_the_common_word_unticked(user):
    user.open_document(to_correct("Bonne/ADJ dort/VERB\nune/DET bonne/ADJ gifle/NOUN\nvoici/VERB Bonne/ADJ"))
    do(user, "m", "e")
    assert selection(user) == [6, 3]
    do(user, "Return")
    assert (user.tags()[6], user.tags()[3]) == ("PROPN", "ADJ")


def test_tags_without_a_key_keep_the_way_to_them_in_sight(user, shared):
    user.open(shared / "samples/treetagger/dormeur_du_val_tagged.tsv")
    user.window.resize(1200, 700)
    user.settle()
    assert user.page.key_bar.buttons["tag_by_name"].isVisible()


def test_a_fix_is_previewed_unticked_applied_and_undone_in_one_step(linguist):
    do(linguist, "Right", "Right", "o")
    assert offer(linguist).startswith("3 other “tu” are VERB")
    do(linguist, "e")
    assert selection(linguist) == [7, 17, 12]
    do(linguist, "Down", "Down", "Space", "Return")
    assert [linguist.tags()[word] for word in (2, 7, 12, 17)] == ["PRON", "PRON", "VERB", "PRON"]
    assert linguist.workspace.comparison.confusion.count("PRON", "VERB") == 3
    assert (linguist.workspace.cursor, linguist.page.text.hasFocus()) == (3, True)
    do(linguist, "Ctrl+Z")
    assert linguist.workspace.comparison.confusion.count("PRON", "VERB") == 1


def test_a_preview_spares_a_word_reviewed_meanwhile_and_takes_the_mouse(reader):
    do(reader, "Right", "Right", "o", "e", "n")
    table = reader.page.concordance.table
    reader.click(table.viewport(), QPoint(15, table.rowViewportPosition(2) + 5))
    reader.click(reader.page.correction.everywhere.apply_button)
    assert [reader.tags()[word] for word in (7, 12, 17)] == ["NOUN", "VERB", "PRON"]


def test_a_preview_returns_to_the_queue_that_it_left(reader):
    do(reader, "Ctrl+D", "b", "e", "Esc")
    assert (reader.tags()[7], reader.workspace.cursor) == ("VERB", 7)
    do(reader, "e", "Down", "Del", "Return")
    assert [reader.tags()[word] for word in (7, 17)] == ["PRON", "VERB"]
    assert (selection(reader), reader.workspace.cursor) == ([2, 7, 0, 5], 0)


def test_a_search_is_walked_sorted_and_corrected(linguist):
    do(linguist, "Ctrl+F")
    write(linguist, "TU/verb")
    assert selection(linguist) == [2, 7, 12, 17]
    do(linguist, "Ctrl+Left")
    assert selection(linguist) == [17, 7, 2, 12]
    do(linguist, "o", "Tab", "o", "Ctrl+Left")
    assert [linguist.tags()[word] for word in (2, 7, 17)] == ["VERB", "PRON", "PRON"]
    assert selection(linguist) == [2, 7, 12, 17]
    do(linguist, "Ctrl+F", "Tab", "Space")
    assert selection(linguist) == []


def test_a_bad_search_is_explained_and_can_be_mended(reader):
    do(reader, "Ctrl+F")
    write(reader, '[word="tu"][pos="DET"')
    assert "Expected ]" in reader.notices()["search"]
    write(reader, "]")
    assert (selection(reader), reader.notices()) == ([12], {})


def test_the_checks_list_conflicts_and_disputes(linguist):
    for word, key in ((2, "o"), (7, "v"), (4, "j")):
        linguist.click_word(word)
        linguist.press(key)
    do(linguist, "Ctrl+L")
    assert sorted(selection(linguist)) == [2, 7]
    do(linguist, "Ctrl+Shift+L")
    assert selection(linguist) == [4]


def test_a_merge_is_repeated_throughout_and_undone(linguist):
    before = contents(linguist.workspace.words)
    do(linguist, "Right", "g")
    assert offer(linguist).startswith("2 other places")
    do(linguist, "e", "Return")
    assert (linguist.workspace.words.strings("form").count("- tu"), linguist.workspace.cursor) == (3, 1)
    do(linguist, "Ctrl+Z", "Ctrl+Z")
    assert contents(linguist.workspace.words) == before
    assert contents(linguist.workspace.system.words)["form"] == before["form"]


def test_a_merge_then_a_tag_are_both_offered_in_turn(linguist):
    do(linguist, "Right", "g", "o", "e", "Return", "e", "Return")
    assert linguist.tags().count("PRON") == 4
    assert linguist.workspace.words.strings("form", linguist.workspace.words["status"] != 0) == ["- tu"] * 3


def test_in_a_sorted_concordance_a_key_leads_to_the_next_line(reader):
    for word in (2, 7, 17):
        reader.click_word(word)
        reader.press("o")
    reader.click_cell("PRON", "VERB")
    reader.page.concordance.table.setFocus()
    do(reader, "Ctrl+Left", "d", "n")
    assert [reader.tags()[word] for word in (17, 7, 2)] == ["DET", "NOUN", "PRON"]
    assert (selection(reader), reader.workspace.cursor) == ([2], 2)


def test_tokens_contractions_and_sentences_are_cut_from_the_keyboard(reader):
    do(reader, "Ctrl+End", "k")
    assert reader.page.correction.split_prompt.typed.text() == "grand -père"
    do(reader, "Return", "Ctrl+K", "Ctrl+Home", "Ctrl+J", "z", "Right", "Right", "Right", "z")
    assert forms(reader).startswith("Viens - tu de le ciel")
    assert forms(reader).endswith("vrai grand -père")
    words = reader.workspace.words
    assert words.strings("form", words["opens"]) == ["Viens", "Il", "Dis", "grand"]


def test_a_sentence_break_is_repeated_throughout(linguist):
    words = linguist.workspace.words
    do(linguist, "Right", "Right", "Ctrl+K", "e", "Return")
    assert words.strings("form", words["opens"]) == ["Viens", "tu", "Sors", "tu", "Il", "Dis", "tu"]
    do(linguist, "Ctrl+Z")
    assert words["opens"].sum() == 5


def test_a_split_that_alters_the_token_is_refused_in_place(reader):
    do(reader, "k")
    write(reader, " x")
    assert "Only add spaces" in reader.page.correction.split_prompt.problem.text()
    do(reader, "Esc")
    assert forms(reader).startswith("Viens -") and reader.page.text.hasFocus()


def test_the_rest_of_a_word_and_its_history(reader):
    do(reader, "l")
    QTest.keyClicks(QApplication.focusWidget(), "venir")
    do(reader, "Tab")
    write(reader, "Person=2 Mood=Ind")
    do(reader, "Ctrl+N")
    QTest.keyClicks(QApplication.focusWidget(), "<b>to see")
    reader.click_word(1)
    do(reader, "q", "w", "Home", "v", "Left", "h")
    words = reader.workspace.words
    assert [words.string(name, 0) for name in ("lemma", "feats", "note")] == [
        "venir",
        "Mood=Ind|Person=2",
        "<b>to see",
    ]
    assert words["status"][:3].tolist() == [Status.CORRECTED, Status.UNSURE, Status.WRONG]
    history = reader.page.correction.history
    reader.wait_until(lambda: history.lines.count() == 3, 5)
    assert "PROPN → VERB" in history.lines.item(0).text()
    do(reader, "Esc")
    assert reader.page.text.hasFocus()


def test_a_tag_is_chosen_by_name_or_meaning(reader):
    do(reader, "f")
    write(reader, "verb")
    do(reader, "f", "Return")
    assert reader.workspace.cursor == 1
    write(reader, "symbol")
    assert (reader.tags()[:2], reader.workspace.cursor) == (["VERB", "SYM"], 2)


def test_a_locked_layer_refuses_every_edit(reader):
    reader.workspace.compare(reader.workspace.system, None)
    before = contents(reader.workspace.words)
    for key in ("b", "q", "g", "k", "l", "f", "Ctrl+J"):
        reader.window.notices.clear()
        do(reader, key)
        assert "cannot be edited" in reader.notices()["locked"]
    assert contents(reader.workspace.words) == before


def test_the_table_shares_the_cursor_and_the_keys(reader, qtmodeltester):
    do(reader, "Right", "Ctrl+M")
    table = reader.page.table
    qtmodeltester.check(table.words)
    do(reader, "Down", "o", "z", "End", "g", "Up", "g", "Ctrl+Z")
    assert table.words.cells(2)[1:5] == ("tu", "PRON", "corrected", "≠ VERB")
    assert (table.words.rowCount(), table.currentIndex().row()) == (21, reader.workspace.cursor)
    do(reader, "Ctrl+M")
    assert reader.page.text.hasFocus()


def test_each_text_shows_its_progress_and_resumes_where_it_stopped(user, qtmodeltester):
    document = to_correct(LISTING)
    content, middle = document.corpus.content, document.corpus.content.index("Il")
    document.corpus = Corpus(content, (Text("one", 0, middle - 1), Text("two", middle, len(content))))
    user.open_document(document)
    texts = user.page.texts
    qtmodeltester.check(texts.texts)
    do(user, "Return", "Ctrl+PgDown")
    assert (texts.isVisible(), user.workspace.cursor) == (True, 10)
    assert [texts.texts.reviewed_share(row) for row in (0, 1)] == [0.5, 0]
    do(user, "Ctrl+PgUp")
    assert user.workspace.cursor == 5


def test_the_strip_leads_to_the_nearest_error(reader):
    reader.click_word(17)
    do(reader, "o", "Ctrl+Home")
    strip = reader.page.strip
    reader.wait_until(lambda: len(strip.errors), 5)
    reader.click(strip, QPoint(strip.width() - 2, strip.height() * 3 // 4))
    assert reader.workspace.cursor == 17


def test_zoom_is_kept(reader):
    height = reader.page.text.word_box(0).height()
    do(reader, "Ctrl+=", "Ctrl+=", "Ctrl+W")
    reader.open(reader.folder / "test.postille")
    assert reader.page.text.word_box(0).height() > height
    do(reader, "Ctrl+0")
    assert reader.page.text.word_box(0).height() == height


def test_a_burst_of_keys_all_land_in_order(user):
    user.open_document(to_correct("mot/X " * 401))
    keys = {"n": "NOUN", "v": "VERB", "j": "ADJ", "r": "ADV", "d": "DET"}
    typed = [list(keys)[rank * rank % 7 % 5] for rank in range(400)]
    for letter in typed:
        QTest.keyClick(user.page.text, letter)
    assert user.tags() == [*map(keys.get, typed), "X"]
