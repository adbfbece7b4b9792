"""Each reader and writer, on the shared Sequoia treebank repeated: `python -m tests.benchmarks.formats`.

Every figure comes from a process of its own: the CPU seconds of the work, and the peak of that process,
which for a writer includes the layer that it writes.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from html import escape
from multiprocessing import get_context
from pathlib import Path

from tabulate import tabulate

from postille.core.errors import InputError
from postille.core.formats.reading import read_document
from postille.core.formats.registry import WRITABLE
from postille.core.formats.tables.xlsx import MAX_SHEET_ROWS
from postille.core.formats.writing import write_document
from tests.benchmarks.timing import SHARED, parser_for, scratch
from tests.office_files import docx, ods, open_document

TREEBANK = SHARED / "treebanks/fr_sequoia-ud-train.conllu"
TREEBANK_WORDS = 50_502


def paragraphs(document, opening, closing):
    # Numbering them keeps a repeated text from compressing as no real one does.
    lines = enumerate(document.corpus.content.split("\n"))
    return "".join(f"{opening}{escape(line)} {hash((rank, line))}{closing}" for rank, line in lines)


def pairs(document):
    words = document.layers[0].words
    return zip(words.strings("form"), words.strings("tag"), strict=True)


def conll_x(document):
    number = 0
    for opens, (form, tag) in zip(document.layers[0].words["opens"].tolist(), pairs(document), strict=True):
        number = 1 if opens else number + 1
        yield "\n" * opens + f"{number}\t{form}\t_\t{tag}\t{tag}\t_\n"


ONLY_READ = {
    "text": lambda document: document.corpus.content,
    "plain-tei": lambda document: f"<TEI><text>{paragraphs(document, '<p>', '</p>')}</text></TEI>",
    "docx": lambda document: docx(paragraphs(document, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>")),
    "odt": lambda document: open_document("text", paragraphs(document, "<text:p>", "</text:p>")),
    "conllx": lambda document: "".join(conll_x(document)),
    "word-tag-lines": lambda document: "".join(f"{form} {tag}\n" for form, tag in pairs(document)),
    "ods": lambda document: ods([("mot", "pos"), *pairs(document)]),
}
WRITTEN = {entry.name: entry for entry in WRITABLE}


def make_project(project, size):
    sentences = TREEBANK.read_text(encoding="utf-8").split("\n\n")[:-1]
    count = round(size / TREEBANK_WORDS * len(sentences))
    source = project.with_suffix(".conllu")
    with source.open("w", encoding="utf-8") as file:
        file.writelines(sentences[rank % len(sentences)] + "\n\n" for rank in range(count))
    document = read_document([source])
    write_document(project, document.corpus, document.layers[0])
    source.unlink()


def make_file(name, project, path):
    content = ONLY_READ[name](read_document([project]))
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def cost(work):
    start, outcome = time.process_time(), ""
    try:
        work()
    except InputError as refusal:
        outcome = ", refused"
        print(refusal)
    # Not getrusage, which would count the parent's peak as well.
    kilobytes = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return f"{time.process_time() - start:.2f} s, {kilobytes / 1000:,.0f} MB{outcome}"


def cost_of_reading(path):
    return cost(lambda: read_document([path]))


def cost_of_writing(project, path):
    document = read_document([project])
    return cost(lambda: write_document(path, document.corpus, document.layers[0]))


def alone(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def measure(folder, size, names):
    """For each format: its name, the cost of reading it, and the cost of writing it."""
    project = folder / "source.postille"
    alone(make_project, project, size)
    for name in names:
        entry, writing = WRITTEN.get(name), "–"
        path = folder / f"out{entry.suffixes[0] if entry else ''}"
        if entry:
            writing = alone(cost_of_writing, project, path)
        elif name != "ods" or size < MAX_SHEET_ROWS:  # LibreOffice saves no longer sheet
            alone(make_file, name, project, path)
        reading = alone(cost_of_reading, path) if path.exists() and (not entry or entry.reader) else "–"
        path.unlink(missing_ok=True)
        yield name, reading, writing
    project.unlink()


if __name__ == "__main__":
    options = parser_for(__doc__, [*WRITTEN, *ONLY_READ], (10_000, 1_000_000, 10_000_000)).parse_args()
    for size in options.words:
        with scratch() as folder:
            rows = list(measure(folder, size, options.parts))
        print(tabulate(rows, [f"{size:,} words", "Read", "Write"], "github"), end="\n\n", flush=True)
