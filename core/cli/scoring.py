"""The options and the output that `evaluate` and `agree` share."""

import argparse
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from postille.core.cli import publishing
from postille.core.cli.console import show_progress
from postille.core.cli.numbers import add_beta_option, number_in
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.confusion import NOT_ALIGNED
from postille.core.evaluation.rules import COLUMNS, Rules
from postille.core.i18n import _
from postille.core.reports.contents import SECTIONS
from postille.core.reports.model import Report
from postille.core.reports.writing import format_of, usual_sections
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.tagset import UPOS

_READING = {"input_format": "--from", "empty": "--empty", "tagset": "--tagset", "sheet": "--sheet"}


def add_model_options(parser: argparse.ArgumentParser) -> None:
    model = _("run this spaCy pipeline on the text, and score it; may be repeated")
    parser.add_argument("--model", action="append", default=[], metavar="NAME|FOLDER", help=model)
    tokens = _("give the pipelines the reference's tokens, not its raw text")
    parser.add_argument("--tokens", action="store_true", help=tokens)
    layer = _("use this layer of a project; may be repeated")
    parser.add_argument("--layer", action="append", default=[], metavar="NAME", help=layer)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(_("what is scored, and how"))
    add = group.add_argument
    add(
        "--column",
        choices=[*COLUMNS, "upos"],
        default="tag",
        type=str.lower,
        help=_("what to score (default: tag)"),
    )
    add("--no-punctuation", action="store_true", help=_("leave punctuation out"))
    add("--text", default="", metavar="NAME", help=_("score this text alone"))
    add("--strict", action="store_true", help=_("leave contractions as they are, as the UD scorer does"))
    add("--seen", action="store_true", help=_("score only the sentences that the tagger was trained on"))
    add("--merge", action="append", default=[], metavar="TAG,TAG", help=_("count these tags as one"))
    cost = _("what this confusion costs, where other errors cost 1")
    add("--cost", action="append", default=[], nargs=3, metavar=("REFERENCE", "PREDICTED", "COST"), help=cost)
    add_beta_option(group)
    add("--undefined-as-zero", action="store_true", help=_("in averages, count an undefined ratio as 0"))


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add = publishing.add_output_options(parser).add_argument
    sections = _("the sections to print or write, with commas: {names}")
    add("--sections", type=_sections, metavar="NAMES", help=sections.format(names=", ".join(SECTIONS)))


def rules_of(arguments: argparse.Namespace, corpus: Corpus, layers: Sequence[Layer]) -> Rules:
    names = [text.name for text in corpus.texts]
    if arguments.text and arguments.text not in names:
        message = _("There is no text “{name}”. Choose among: {names}.")
        raise InputError(message.format(name=arguments.text, names=", ".join(names[:20])))
    column = "tag" if arguments.column == "upos" else arguments.column
    spelt = speller(_labels_of(layers, column), merging=True) if arguments.merge or arguments.cost else str
    merges = tuple(tuple(spelt(tag.strip()) for tag in group.split(",")) for group in arguments.merge)
    if any(len(set(group)) < 2 for group in merges):
        raise InputError(_("A merge names at least two tags, as in --merge AUX,VERB."))
    return Rules(
        column=column,
        punctuation=not arguments.no_punctuation,
        strict=arguments.strict,
        text=arguments.text,
        seen=arguments.seen,
        merges=merges,
        costs=tuple((spelt(row), spelt(guess), _cost(cost)) for row, guess, cost in arguments.cost),
        beta=arguments.beta,
        undefined_as_zero=arguments.undefined_as_zero,
    )


def run_models(models: Sequence[str], corpus: Corpus, tokens: Words | None) -> list[Layer]:
    if not models:
        return []
    from postille.core.tagging.catalogue import find_pipeline
    from postille.core.tagging.run import tag_corpus

    pipelines = [find_pipeline(model) for model in models]
    layers = [tag_corpus(corpus, pipeline, tokens=tokens, progress=show_progress) for pipeline in pipelines]
    names = [layer.info.name for layer in layers]
    for layer, model in zip(layers, models, strict=True):
        name = model if names.count(layer.info.name) > 1 else layer.info.name
        layer.info = replace(layer.info, name=name, details={"given_tokens": tokens is not None})
    return layers


def repeated_arguments(arguments: argparse.Namespace) -> list[str]:
    """The options, other than the rules, that a report's command must repeat."""
    words = [
        word
        for option in ("model", "layer")
        for name in getattr(arguments, option)
        for word in (f"--{option}", name)
    ]
    words += [
        word
        for name, option in _READING.items()
        if (value := getattr(arguments, name))
        for word in (option, value)
    ]
    words += ["--columns", ",".join(arguments.columns)] if arguments.columns else []
    return words + ["--tokens"] * arguments.tokens


def publish(
    arguments: argparse.Namespace,
    build: Callable[[Collection[str]], Report],
    data: Callable[[], object],
    printed: Collection[str],
) -> None:
    chosen = arguments.sections
    publishing.write_and_print(
        arguments,
        lambda path: build(chosen or usual_sections(format_of(path))),
        lambda: build(chosen or printed),
        data,
    )


def _labels_of(layers: Sequence[Layer], column: str) -> set[str]:
    common = CommonTagset(layers)
    known = {NOT_ALIGNED, *(value for layer in layers for value in layer.words.vocabulary(column).strings)}
    if column == "tag":
        in_use = tagset_named(UPOS if common.in_upos else common.tagsets[0])
        known = {
            NOT_ALIGNED,
            *in_use.names,
            *map("/".join, common.groups),
            *([] if common.through_upos else known),
        }
    return known


def speller(known: Collection[str], *, merging: bool = False) -> Callable[[str], str]:
    """Gives a label as the comparison spells it, whatever the case in which it was typed.

    With `merging`, it may be several labels joined by +.
    """
    folded = {label.casefold(): label for label in known}

    def spelt(typed: str) -> str:
        if typed in known or typed.casefold() in folded:
            return typed if typed in known else folded[typed.casefold()]
        if merging and "+" in typed.strip("+"):
            return "+".join(sorted(map(spelt, typed.split("+"))))
        raise InputError(_("“{tag}” is not one of the tags compared. Check its spelling.").format(tag=typed))

    return spelt


def _cost(written: str) -> float:
    if not 0 <= (cost := number_in(written)) < math.inf:
        raise InputError(_("A cost is a number from 0 up, not “{cost}”.").format(cost=written))
    return cost


def _sections(written: str) -> list[str]:
    names = [name.strip().lower() for name in written.split(",")]
    if not SECTIONS.keys() >= set(names):
        raise argparse.ArgumentTypeError(_("choose among: {names}").format(names=", ".join(SECTIONS)))
    return names
