"""Damaged files give a result or a message, and files past a limit are refused at little cost."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

from postille.core.errors import InputError
from postille.core.formats.limits import MAX_FILE_BYTES
from postille.core.formats.registry import WRITABLE
from postille.core.formats.writing import write_document
from tests.builders import to_correct
from tests.office_files import docx, ods, open_document, xlsx, zipped

PIECES = [
    *"\t\n\n ,;\"'<>/_#&\\|-.019=é",
    "",
    "",
    "\n\n",
    "1-2",
    "<s>",
    "</w>",
    "<w>",
    "^",
    "ok",
    "\x85",
    "²",
    "&#0;",
]
LISTING = "Il/PRON parle/VERB du=de/ADP+le/DET ciel/NOUN ./PUNCT\nÔ/INTJ beauté/NOUN"
OTHER_SEEDS = {
    "conllx": "1\tLes\tle\tDET\tDET\tn=p\t\n2\tpoules\tpoule\tNC\tNC\t\t\n",
    "corrections": "Titre;;\nMot;Prédiction;Correction;ok\nle;DET;;ok\nchat;VERB;noun;nok\ndort;VERB;;\n",
    "listing": "<sentence>\n<mot type='NOUN'>Ô</mot>$ ok\n</mot><mot type='ADP'>à</mot> nok\n</sentence>",
    "plain tei": "<TEI><p>Un<note>deux</note> <choice><sic>a</sic><corr>b</corr></choice></p></TEI>",
    "spaced": "le DET\npomme de terre NOM\n\nchat NOM\n",
}
TEXT_FORMATS = {entry.name: entry for entry in WRITABLE if entry.name not in ("xlsx", "spacy", "postille")}
FUZZ_ROUNDS = int(os.environ.get("POSTILLE_FUZZ_ROUNDS", 90))


def damaged(text, chance):
    for _change in range(chance.randint(1, 4)):
        place = chance.randrange(len(text) + 1)
        text = text[:place] + chance.choice(PIECES) + text[place + chance.choice([0, 0, 1, 1, 3, 40]) :]
    return text


def seed_file(name, folder):
    if name in OTHER_SEEDS:
        return OTHER_SEEDS[name]
    document = to_correct(LISTING)
    document.layers[1].words.assign(slice(2), document.layers[1].words.of(status=[1]))
    write_document(folder / "seed", document.corpus, document.layers[1], format=name)
    return (folder / "seed").read_text(encoding="utf-8-sig")


def check(read, content, folder, **options):
    try:
        document = read(content, **options)
    except InputError as error:
        assert "file.txt" in str(error)
        return
    for layer in document.layers:
        words = layer.words
        assert words["opens"][0] and not words["part"][0] and (np.diff(words["start"]) >= 0).all()
        for word in np.flatnonzero(words["part"] == 0).tolist():
            written = document.corpus.content[words["start"][word] : words["end"][word]]
            assert written == (words.string("token", word) or words.string("form", word)) != ""
        write_document(folder / "again.conllu", document.corpus, layer)
        assert len(read((folder / "again.conllu").read_bytes()).layers[-1].words) == len(words)


@pytest.mark.parametrize("name", [*TEXT_FORMATS, *OTHER_SEEDS])
def test_fuzzed_text_formats(read, tmp_path, name):
    seed, chance = seed_file(name, tmp_path), random.Random(name)
    for round in range(FUZZ_ROUNDS):
        check(
            read, damaged(seed, chance), tmp_path, format=name if round % 2 and name in TEXT_FORMATS else None
        )


def test_fuzzed_office_files(read, tmp_path):
    chance, rows = random.Random(0), [["mot", "pos"], ["le", "DET"]]
    paragraph = "<w:p><w:r><w:t>Un</w:t><w:br/></w:r></w:p>"
    cell = '<table-cell table:number-columns-repeated="2"><p>a<s text:c="2"/></p></table-cell>'
    for _round in range(FUZZ_ROUNDS // 3):
        check(read, docx(damaged(paragraph, chance)), tmp_path)
        for kind in ("text", "spreadsheet"):
            check(
                read,
                open_document(kind, damaged(f"<table:table-row>{cell}</table:table-row>", chance)),
                tmp_path,
            )
        for whole in (xlsx(S=rows), ods(rows)):
            flipped = bytearray(whole)
            flipped[chance.randrange(4, len(whole))] ^= 1 << chance.randrange(8)
            check(read, bytes(flipped), tmp_path)


@pytest.mark.parametrize("name", ["conllu", "csv", "tsv", "treetagger", "webanno", "mot", "tei", "wordtag"])
def test_a_damaged_line_never_takes_others_with_it(read, tmp_path, name):
    lines, chance = seed_file(name, tmp_path).split("\n"), random.Random(name)
    rank = max(rank for rank, line in enumerate(lines) if "parle" in line)
    for _round in range(FUZZ_ROUNDS // 3):
        try:
            document = read(
                "\n".join([*lines[:rank], damaged(lines[rank], chance), *lines[rank + 1 :]]), format=name
            )
        except InputError as error:
            assert ", line " in str(error)
        else:
            assert document.layers[0].words.strings("form")[-2:] == ["Ô", "beauté"]


def test_external_entities_are_never_loaded(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="never loads"):
        read(f"{doctype}<TEI><text><p>&x;</p></text></TEI>")
    assert read(f"{doctype}<a><mot type='X'>&x;</mot></a>").corpus.content == "&x;"
    assert read(f'<!DOCTYPE TEI SYSTEM "{other.as_uri()}"><TEI><p>ici</p></TEI>').corpus.content == "ici"


REPEATED = '<table-row table:number-rows-repeated="999999999"><table-cell office:value="1"/></table-row>'
ENTITIES = "".join(f'<!ENTITY e{rank + 1} "{f"&e{rank};" * 10}">' for rank in range(9))
PAST_A_LIMIT = {
    "nested": lambda: ("<TEI>" + "<p>" * 1_000_000).encode(),
    "entities": lambda: f'<!DOCTYPE TEI [<!ENTITY e0 "a">{ENTITIES}]><TEI><p>&e9;</p></TEI>'.encode(),
    "columns": lambda: b"mot;pos\nle;DET" + b";a" * 1_000_000,
    "packed": lambda: zipped({"word/document.xml": b" " * (60 << 20)}),
    "repeated": lambda: open_document("spreadsheet", REPEATED),
    "far cell": lambda: xlsx("XFD1048576", S=[["mot", "pos"]]),
    "large": lambda: b"",
    "long text": lambda: b"Un mot.\n" * 100_000,
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and processor time as Linux does")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_under_a_cap(tmp_path, name):
    with (path := tmp_path / "input.csv").open("wb") as file:
        file.write(PAST_A_LIMIT[name]())
        file.truncate({"large": MAX_FILE_BYTES + 1, "long text": MAX_FILE_BYTES}.get(name))
    script = (
        "import resource, sys\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (500 << 20,) * 2)\n"
        "resource.setrlimit(resource.RLIMIT_CPU, (5, 5))\n"
        "from postille.core.cli.main import main\n"
        "sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "convert", path, tmp_path / "out.conllu"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert any(cause in result.stderr for cause in ("past the limit", "made of others", "very far"))
