from dataclasses import replace

import pytest

from postille.core.errors import InputError
from postille.core.i18n import set_language
from postille.core.tagsets import catalogue
from postille.core.tagsets.editing import Field, edited
from postille.core.tagsets.tagset import Tag, Tagset
from tests.builders import tagged


@pytest.mark.parametrize(("name", "size"), [("upos", 17), ("treetagger", 33), ("ftb", 29), ("cattex", 62)])
def test_shipped_tagsets_are_defined_in_both_languages_and_mapped(name, size):
    tags, universal = catalogue.tagset_named(name).tags, set(catalogue.tagset_named("upos").names)
    assert len(tags) == size
    for tag in tags:
        assert all(wordings[code] for wordings in (tag.titles, tag.definitions) for code in ("en", "fr"))
        assert tag.upos and set("+".join(tag.upos).split("+")) <= universal


def test_definitions_follow_the_language():
    set_language("fr")
    assert catalogue.tagset_named("upos").find("NOUN").title == "nom"


def test_a_layer_s_stray_tags_join_its_tagset():
    assert catalogue.tagset_of(tagged("et/CCON le/DET").layers[0]).names[-2:] == ["PUNCT", "CCON"]


def test_the_user_s_tagsets_are_recognised_and_shipped_ones_come_back():
    catalogue.save_tagset(Tagset("../mine", (Tag("Nc", upos=("NOUN",)),)))
    catalogue.save_tagset(replace(catalogue.tagset_named("ftb"), tags=()))
    assert catalogue.recognise({"NC": 3}).name == "../mine"
    catalogue.forget_tagset("ftb")
    assert catalogue.recognise({"NC": 3}).name == "ftb"


def test_a_damaged_tagset_is_named(tmp_path):
    (tmp_path / "bad.json").write_text('{"name": "a", "tags": [{"name": 3}]}')
    with pytest.raises(InputError, match=r"bad\.json: This is not a tagset"):
        catalogue.read_tagset(tmp_path / "bad.json")


def test_a_mapping_is_typed_freely_but_checked():
    assert edited(Tag("S"), Field.UPOS, "adp + det; det", []).upos == ("ADP+DET", "DET")
    with pytest.raises(InputError, match="“NOM” is not a UPOS"):
        edited(Tag("S"), Field.UPOS, "NOM", [])
