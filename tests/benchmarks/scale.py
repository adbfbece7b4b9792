"""Files in and out, at any size: `python -m tests.benchmarks.scale [--words N...] [--parts ...]`."""

import argparse

from postille.core.formats.writing import write_document
from postille.core.project.project import write_project
from postille.gui.files import adding, export, revising
from postille.gui.shell.safekeeping import move_project
from tests.benchmarks.timing import Stopwatch, scratch, time_command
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


def window(folder):
    watch = Stopwatch()
    user, main = watch.user, watch.user.window
    watch.long("open CoNLL-U", lambda: main.opener.open([folder / "tagged.conllu"]))
    watch.long("take it as the reference", main.commands["as_reference"].trigger)
    watch.long("close", main.close_project)
    watch.long("open a text and tag it", lambda: main.opener.open([folder / "text.txt"]))
    main.close_project()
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
    parts = {"commands": commands, "window": window}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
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
