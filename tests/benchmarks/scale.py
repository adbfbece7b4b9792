"""Files in and out, at any size: `python -m tests.benchmarks.scale [--words N...] [--parts ...]`."""

import re

from postille.core.formats.reading import document_from_text
from postille.core.formats.writing import write_document
from postille.core.project.project import write_project
from postille.gui.files import adding, export, revising
from postille.gui.shell.safekeeping import move_project
from tests.benchmarks.timing import Stopwatch, parser_for, scratch, time_command
from tests.benchmarks.window import half_reviewed


def commands(folder):
    text, reference, predicted = (folder / name for name in ("text.txt", "mine.conllu", "tagged.conllu"))
    time_command("tag", "tag", text, "-o", folder / "out.conllu")
    time_command("convert CoNLL-U to a project", "convert", predicted, folder / "out.postille")
    time_command("convert a project to CSV", "convert", folder / "work.postille", folder / "out.csv")
    time_command("evaluate two files", "evaluate", reference, predicted)
    time_command(
        "evaluate a project, with a report",
        "evaluate",
        folder / "work.postille",
        "--report",
        folder / "r.html",
    )
    time_command("agree", "agree", reference, folder / "out.csv")


def opening(folder):
    watch = Stopwatch()
    main = watch.user.window
    watch.long("open CoNLL-U", lambda: main.opener.open([folder / "tagged.conllu"]))
    watch.long("take it as the reference", main.commands["as_reference"].trigger)
    undo_and_redo(watch)
    watch.long("close", main.close_project)
    main.opener.create("short", lambda progress: document_from_text("short", "Un chat dort."))
    watch.settle()
    adding.choose_files = lambda *_: [folder / "text.txt"]
    watch.long("add a text, and tag it", lambda: adding.add_texts(main))
    undo_and_redo(watch)
    watch.long("undo it again", main.workspace.undo)
    watch.long("a key, which drops that step", lambda: watch.user.press("v"))
    watch.close()


def revising_a_text(folder):
    watch = Stopwatch()
    main = watch.user.window
    watch.long("open a text and tag it", lambda: main.opener.open([folder / "text.txt"]))
    revised, changes = re.subn(r"\bmaison\b", "demeure", main.workspace.project.corpus.content)
    (folder / "revised.txt").write_text(revised, encoding="utf-8")
    revising.choose_file = lambda *_: folder / "revised.txt"
    watch.long(f"new version, {changes:,} changes", lambda: revising.load_version(main))
    undo_and_redo(watch)
    watch.user.press("Esc")
    main.workspace.move_to(len(main.workspace.words) // 2)
    watch.rest(0.6)
    watch.settle()
    main.focus_words()
    watch.quick("key in the new version", lambda: watch.user.press("v"), 100)
    watch.close()


def undo_and_redo(watch):
    watch.long("undo it", watch.user.workspace.undo)
    watch.long("redo it", watch.user.workspace.redo)


def editing(folder):
    watch = Stopwatch()
    user, main = watch.user, watch.user.window
    watch.long("reopen a project", lambda: main.opener.open([folder / "work.postille"]))

    def fix_a_typo():
        dialog = revising.SentenceDialog(main)
        dialog.editor.insertPlainText("coquille")
        dialog.accept()

    watch.long("add a file as a layer", lambda: adding.read_layers(main, [folder / "tagged.conllu"], False))
    watch.long("undo it", user.workspace.undo)
    watch.long("fix a typo in the first sentence", fix_a_typo)
    watch.long("undo it", user.workspace.undo)
    watch.long("exclude a sentence", main.commands["exclude_sentence"].trigger)
    export.choose_destination = lambda *_: folder / "exported.conllu"
    watch.long("export CoNLL-U", lambda: export.ExportDialog(main).accept())
    watch.long("copy the layer", main.commands["copy_layer"].trigger)
    watch.long("save as", lambda: move_project(main, folder / "moved.postille"))
    watch.long("learn from my corrections", main.commands["learn"].trigger)
    watch.close()


def main():
    parts = {"commands": commands, "opening": opening, "editing": editing, "revising": revising_a_text}
    arguments = parser_for(__doc__, parts).parse_args()
    for count in arguments.words:
        with scratch() as folder:
            document = half_reviewed(count)
            (folder / "text.txt").write_text(document.corpus.content, encoding="utf-8")
            write_project(folder / "work.postille", document)
            for name, layer in zip(("tagged", "mine"), document.layers, strict=True):
                write_document(folder / f"{name}.conllu", document.corpus, layer)
            del document, layer
            print(f"{count:,} words", flush=True)
            for name in arguments.parts:
                parts[name](folder)


if __name__ == "__main__":
    main()
