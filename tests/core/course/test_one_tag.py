import json

import pytest

from postille.core.cli.main import main


def test_one_tag_against_the_rest_reports_the_real_segmentation(tmp_path, capsys):
    (reference := tmp_path / "reference.txt").write_text(
        "Le/DET grand-père/NOUN dort/VERB bien/ADV\n", "utf-8"
    )
    (system := tmp_path / "system.txt").write_text(
        "Le/DET grand/ADJ -père/NOUN dort/VERB bien/ADV\n", "utf-8"
    )
    assert main(["evaluate", str(reference), str(system), "--positive", "VERB", "--json"]) == 0
    segmentation = json.loads(capsys.readouterr().out)["systems"][0]["segmentation"]
    assert (segmentation["precision"], segmentation["recall"]) == pytest.approx((3 / 5, 3 / 4))
