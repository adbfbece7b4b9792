import json
import unicodedata

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from postille.core.cli.main import main
from postille.core.course.translation.bleu import score_translations
from postille.core.course.translation.matches import match_tokens
from postille.core.course.translation.metrics import tokens_of
from postille.core.course.translation.segments import Normalisation, Segments

LINE = st.lists(st.sampled_from(["le", "Le", "chat", "dort", ",", "l'eau", "𝔞"]), max_size=8).map(" ".join)
SIGNS = [*"a1.,-( \t\u00a0’", "&amp;", "&", "<skipped>"]


@pytest.fixture
def bleu(tmp_path, capsys):
    def run(reference, system, *options):
        for name, text in (("reference.txt", reference), ("system.txt", system)):
            (tmp_path / name).write_bytes(text.encode())
        files = [str(tmp_path / "reference.txt"), "--system", str(tmp_path / "system.txt")]
        status = main(["bleu", *files, "--json", *options])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


def test_published_scores(shared, capsys):
    files = shared / "samples" / "mt" / "wmt22.de-fr"
    assert main(["bleu", f"{files}.reference.txt", "--system", f"{files}.online-a.txt", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (round(printed["bleu"], 4), round(printed["chrf"], 4)) == (41.3285, 64.49)
    assert printed["signature"].startswith("nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:")
    assert "apostrophe" in printed["notes"][0]


@given(st.lists(st.tuples(LINE, LINE, LINE), min_size=1, max_size=5), st.booleans())
def test_scores_equal_those_of_the_public_calls(lines, lowercase):
    system, *references = map(list, zip(*lines, strict=True))
    [scored] = score_translations(
        [Segments("reference", each) for each in references],
        [Segments("system", system)],
        Normalisation(lowercase),
    )
    assert scored.bleu.score == sacrebleu.corpus_bleu(system, references, lowercase=lowercase).score
    assert scored.chrf == sacrebleu.CHRF(lowercase=lowercase).corpus_score(system, references).score
    each = [sacrebleu.sentence_bleu(line, others, lowercase=lowercase) for line, *others in lines]
    assert scored.segment_bleu.tolist() == [score.score for score in each]
    assert scored.segment_bleu[scored.worst_first[0]] == scored.segment_bleu.min()
    chrf = sacrebleu.CHRF(lowercase=lowercase)
    assert scored.segment_chrf.tolist() == [
        chrf.sentence_score(line, others).score for line, *others in lines
    ]
    assert scored.chrf_signature == chrf.get_signature().format()


@given(st.lists(st.sampled_from(SIGNS), max_size=20).map("".join))
def test_cutting_word_by_word_gives_the_tokens_of_the_whole_line(line):
    assert tokens_of(line) == sacrebleu.BLEU().tokenizer(line.rstrip()).split()


def test_matches_are_clipped_and_show_the_longest_ngram():
    found = match_tokens("le le chat dort bien.", ["le chat dort mal."], Normalisation())
    assert [(each.token, each.length) for each in found] == [
        ("le", 0), ("le", 3), ("chat", 3), ("dort", 3), ("bien", 0), (".", 1),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "system", ["l’été est là , enfin", unicodedata.normalize("NFD", "l'été est là , enfin")]
)
def test_nothing_is_normalised_unless_asked(bleu, system):
    plain = bleu("l'été est là , enfin", system)
    assert plain["bleu"] == sacrebleu.corpus_bleu([system], [["l'été est là , enfin"]]).score < 99
    assert len(plain["notes"]) == 1
    unified = bleu("l'été est là , enfin", system, "--unify-typography")
    assert (round(unified["bleu"]), unified["notes"]) == (100, [])
    assert unified["signature"].endswith("|typography:unified")


def test_unequal_files_are_refused_with_both_counts(bleu):
    assert "has 2 lines, but" in (message := bleu("a\nb\nc\n", "a\nb\n"))
    assert "reference.txt has 3" in message
    assert "empty" in bleu("a\n", "\n")


def test_empty_segments_keep_their_place_and_only_newlines_split(bleu):
    printed = bleu(
        "un deux\ntrois\nquatre\u2028cinq\n", "\ufeffun deux\r\n\r\nquatre cinq\r\n\r\n", "--segments"
    )
    assert [round(score) for score in printed["systems"][0]["segment_bleu"]] == [100, 0, 100]
