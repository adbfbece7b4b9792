"""What every report states: the model, the tagset, the coverage, the rules, and how to reproduce it."""

import hashlib
import shlex
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import PurePath

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.rules import COLUMNS, Rules
from postille.core.evaluation.spelling import NORMALISATIONS
from postille.core.i18n import _, number, percent
from postille.core.reports.classes import undefined_rule
from postille.core.tagsets.catalogue import tagset_named

Facts = list[tuple[str, str]]


def checksum(layer: Layer, column: str = "tag") -> str:
    """SHA-256 of a layer's forms, tags and reviewed words: the same in whatever file they are kept."""
    words, digest = layer.words, hashlib.sha256()
    for name in dict.fromkeys(("form", "tag", column)):
        strings = words.vocabulary(name).strings
        marks = b"".join(hashlib.blake2b(s.encode(errors="replace"), digest_size=8).digest() for s in strings)
        digest.update(np.frombuffer(marks, np.uint64)[words[name]].tobytes())
    # Whether a tag was confirmed or corrected changes no score.
    digest.update(np.array([0, 1, 1, 3, 4], np.uint8)[words["status"]].tobytes())
    return digest.hexdigest()


def comparison_facts(comparisons: Sequence[Comparison], command: str) -> Facts:
    first = comparisons[0]
    coverage, reference = first.coverage, first.reference
    covered = _("{reviewed} of {total} words reviewed ({share}); {scored} scored; {unsure} unsure").format(
        reviewed=number(coverage.reviewed),
        total=number(coverage.total),
        share=percent(coverage.reviewed / max(coverage.total, 1)),
        scored=number(coverage.scored),
        unsure=number(coverage.unsure),
    )
    return [
        (_("Reference layer"), describe_layer(reference)),
        (_("Checksum of the reference"), "sha256:" + checksum(reference, first.rules.column)),
        (_("Model"), "\n".join(describe_layer(comparison.system) for comparison in comparisons)),
        (_("Tagset"), describe_tagset(first.common)),
        (_("Coverage"), covered),
        *method_facts(first.rules, command),
    ]


def method_facts(rules: Rules, command: str) -> Facts:
    return [
        (_("Scoring rules"), describe_rules(rules)),
        (
            _("Alignment"),
            _("By character span, ignoring {normalisations}.").format(normalisations=_(NORMALISATIONS)),
        ),
        (_("Command"), command),
        (_("Software"), f"Postille {version('postille')}"),
    ]


def describe_layer(layer: Layer) -> str:
    info = layer.info
    origin = PurePath(info.pipeline or info.source).name
    details = [origin] * (origin not in ("", info.name))
    if info.version:
        details.append(_("version {version}").format(version=info.version))
    if info.details.get("given_tokens"):
        details.append(_("run on the reference's tokens"))
    return f"{info.name} ({', '.join(details)})" if details else info.name


def describe_tagset(common: CommonTagset) -> str:
    names = ", ".join(tagset_named(name).title for name in common.tagsets)
    if not common.through_upos:
        return names
    described = _("{tagsets}, compared through UPOS.").format(tagsets=names)
    if common.groups:
        groups = ", ".join("/".join(group) for group in common.groups)
        message = _("One tagset cannot make these distinctions, so they are not errors: {groups}.")
        described += " " + message.format(groups=groups)
    return described


def describe_rules(rules: Rules) -> str:
    scored = (
        _("Scored: {column}, with punctuation.")
        if rules.punctuation
        else _("Scored: {column}, without punctuation.")
    )
    parts = [scored.format(column=_(COLUMNS[rules.column]))]
    if rules.column == "feats":
        parts.append(_("Only UD's universal features count."))
    if rules.text:
        parts.append(_("Only the text “{name}”.").format(name=rules.text))
    if rules.strict:
        parts.append(_("Strict: contractions are left as they are, as in the UD scorer."))
    else:
        parts.append(_("A contraction that one side leaves whole is expanded."))
    if rules.merges:
        parts.append(_("Merged: {groups}.").format(groups=", ".join(map("+".join, rules.merges))))
    if rules.costs:
        costs = "; ".join(f"{row} → {column} {number(cost, 2)}" for row, column, cost in rules.costs)
        parts.append(_("Costs: {costs}.").format(costs=costs))
    if rules.beta != 1:
        parts.append(f"β = {number(rules.beta, 2)}.")
    return " ".join([*parts, undefined_rule(rules.undefined_as_zero)])


def command_line(command: str, arguments: Iterable[str], rules: Rules) -> str:
    """The command that gives the same figures."""
    words = ["postille-cli", command, *arguments]
    words += ["--column", rules.column] * (rules.column != "tag")
    words += ["--no-punctuation"] * (not rules.punctuation) + ["--strict"] * rules.strict
    words += ["--text", rules.text] * bool(rules.text) + ["--seen"] * rules.seen
    words += [word for group in rules.merges for word in ("--merge", ",".join(group))]
    words += [word for row, column, cost in rules.costs for word in ("--cost", row, column, f"{cost:g}")]
    words += ["--beta", f"{rules.beta:g}"] * (rules.beta != 1)
    words += ["--undefined-as-zero"] * rules.undefined_as_zero
    return shlex.join(words)
