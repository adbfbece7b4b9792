"""`postille-cli models [--download NAME | --install WHEEL | --add FOLDER | --remove NAME]`."""

import argparse
from pathlib import Path

from postille.core.cli.console import say, show_progress
from postille.core.i18n import _, percent
from postille.core.tagging import official
from postille.core.tagging.catalogue import find_pipeline, remember_folder
from postille.core.tagging.listing import about_announced_scores, list_entries


def configure(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--download", metavar="NAME", help=_("fetch an official pipeline from Explosion"))
    action.add_argument(
        "--install", type=Path, metavar="WHEEL", help=_("install an official wheel from disk")
    )
    action.add_argument("--add", type=Path, metavar="FOLDER", help=_("list a pipeline folder from now on"))
    action.add_argument("--remove", metavar="NAME", help=_("delete a stored pipeline, or unlist a folder"))


def run(arguments: argparse.Namespace) -> None:
    if arguments.download:
        official.download(official.find_release(arguments.download), show_progress)
    elif arguments.install:
        official.install_wheel(arguments.install, show_progress)
    elif arguments.add:
        remember_folder(arguments.add)
    elif arguments.remove:
        official.remove(find_pipeline(arguments.remove))
    entries = list_entries()
    rows = [(_("Pipeline"), _("Version"), _("Announced accuracy"), _("Where"))]
    for entry in entries:
        name = getattr(entry.source, "key", entry.source.name)
        rows.append((name, entry.version, percent(entry.source.announced_accuracy, 2), entry.state))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    say("\n" + about_announced_scores())
    for entry in entries:
        if entry.lacks_support:
            say(official.transformer_needs(entry.source.name))
