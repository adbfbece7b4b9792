"""Real windows killed at random moments. POSTILLE_KILLS sets how many; CI asks for 200."""

import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np

from postille.core.project.project import Project
from postille.core.samples import poem

KILLS = int(os.environ.get("POSTILLE_KILLS", "8"))
KILLS_A_PROJECT = 4
ROOT = Path(__file__).parents[3]


def kill_a_window(text, home, seed, delay, *, after_first_edit):
    command = [sys.executable, "-m", "tests.gui.shell.typist", str(text), str(seed)]
    environment = os.environ | {"POSTILLE_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=ROOT) as window:
        lines = [window.stdout.readline() for _line in range(3 if after_first_edit else 1)]
        reader = threading.Thread(target=lambda: lines.extend(window.stdout))
        reader.start()
        time.sleep(delay)
        assert window.poll() is None, "the window died by itself"
        window.kill()
        reader.join()
    return [line.split() for line in lines[1:] if line.endswith("\n")]


def test_every_edit_on_screen_survives(tmp_path):
    chance, phases = random.Random(0), Counter()
    text = tmp_path / "poems.txt"
    text.write_text(poem().corpus.content * 500, encoding="utf-8")
    for kill in range(KILLS):
        home, turn = tmp_path / f"home{kill // KILLS_A_PROJECT}", kill % KILLS_A_PROJECT
        if turn == 0:
            allowed = {}
        delay = chance.uniform(0, 0.15 if turn == 0 else 1.2)
        for event, word, tag in kill_a_window(text, home, kill, delay, after_first_edit=turn > 0):
            # The last key may or may not have landed; an earlier one must have.
            if event == "shown":
                allowed[int(word)] = {tag}
            else:
                allowed.get(int(word), set()).add(tag)
        paths = sorted((home / "projects").glob("*.postille"), key=lambda path: path.stat().st_mtime)
        assert paths or not allowed
        for path in paths:
            with closing(Project(path)) as project:
                assert project.database.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                if path == paths[-1] and allowed:
                    check(project, allowed)
                    phases["tagging" if project.settings["tagging"] else "editing"] += 1
        phases["importing"] += not allowed
    print(dict(phases))
    assert phases["importing"] and phases["tagging"] + phases["editing"]


def check(project, allowed):
    prediction, person = (layer.words for layer in project.layers)
    assert np.array_equal(prediction["start"], person["start"])
    tokens = person["part"] == 0
    assert (person["start"][tokens][1:] >= person["end"][tokens][:-1]).all()
    for word, tags in allowed.items():
        assert person.string("tag", word) in tags and person["status"][word]
