"""Each reader and writer, on the shared Sequoia treebank repeated: `python -m tests.benchmarks.formats`."""

import argparse
import subprocess
import sys
import tempfile
import time
from html import escape
from pathlib import Path

from tabulate import tabulate

from postille.core.formats.reading import read_document
from postille.core.formats.registry import WRITABLE
from postille.core.formats.tables.spreadsheets import MAX_SHEET_ROWS
from postille.core.formats.writing import write_document
from tests.office_files import docx, ods, open_document

TREEBANK = Path(__file__).parents[3] / "shared/treebanks/fr_sequoia-ud-train.conllu"
TREEBANK_WORDS = 50_502


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def files_that_we_only_read(document):
    words, lines = document.layers[0].words, list(map(escape, document.corpus.content.split("\n")))
    pairs = list(zip(words.strings("form"), words.strings("tag"), strict=True))
    numbers = [0]
    for opens in words["opens"].tolist():
        numbers.append(1 if opens else numbers[-1] + 1)
    # Numbering the paragraphs keeps a repeated text from compressing as no real one does.
    lines = [f"{line} {hash((rank, line))}" for rank, line in enumerate(lines)]
    yield "plain text", document.corpus.content.encode()
    yield (
        "plain TEI",
        ("<TEI><text>" + "".join(f"<p>{line}</p>\n" for line in lines) + "</text></TEI>").encode(),
    )
    yield "DOCX", docx("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines))
    yield "ODT", open_document("text", "".join(f"<text:p>{line}</text:p>" for line in lines))
    rows = zip(numbers[1:], pairs, strict=True)
    yield "CoNLL-X", "".join("\n" * (n == 1) + f"{n}\t{w}\t_\t{t}\t{t}\t_\n" for n, (w, t) in rows).encode()
    yield "word TAG lines", "".join(f"{form} {tag}\n" for form, tag in pairs).encode()
    if len(words) < MAX_SHEET_ROWS:
        yield "ODS", ods([("mot", "pos"), *pairs])


def measure(folder, size):
    """By format: seconds to read, and to write."""
    source = folder / "source.conllu"
    source.write_bytes(TREEBANK.read_bytes() * max(round(size / TREEBANK_WORDS), 1))
    command = [sys.executable, "-c", "import sys; from postille.core.cli.main import main; sys.exit(main())"]
    imported = timed(subprocess.run, [*command, "convert", source, folder / "p.postille"], check=True)[1]
    times = {"CoNLL-U to a project, whole process": (imported, None)}
    document = read_document([source])
    for entry in WRITABLE:
        path = folder / f"out{entry.suffixes[0]}"
        if entry.name != "xlsx" or len(document.layers[0].words) < MAX_SHEET_ROWS:
            writing = timed(write_document, path, document.corpus, document.layers[0])[1]
            times[entry.title] = timed(read_document, [path])[1] if entry.reader else None, writing
            path.unlink()
    for title, content in files_that_we_only_read(document):
        source.write_bytes(content)
        times[title] = timed(read_document, [source.rename(folder / "source")])[1], None
    return times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[100_000, 1_000_000])
    sizes = parser.parse_args().words
    with tempfile.TemporaryDirectory() as name:
        results = [measure(Path(name), size) for size in sizes]
    table = [
        [title, *(s for times in results for s in times.get(title, (None, None)))] for title in results[0]
    ]
    headers = ["seconds", *(f"{verb} {size:,}" for size in sizes for verb in ("read", "write"))]
    print(tabulate(table, headers, "github", floatfmt=".2f", missingval="–"))
