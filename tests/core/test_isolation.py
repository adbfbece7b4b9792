import os
import time
from functools import partial

import numpy as np
import pytest

from postille.core.errors import InputError, PostilleError
from postille.core.isolation import run_isolated
from postille.core.progress import Cancelled, no_progress


@pytest.fixture(autouse=True)
def importable(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)


def doubled(array, progress):
    array *= 2
    progress(0.5)
    return array


def refusing(progress):
    raise InputError("no")


def crashing(progress):
    os._exit(1)


def endless(progress):
    progress(0.1)
    time.sleep(600)


def test_arrays_and_progress_travel():
    shares = []
    assert run_isolated(partial(doubled, np.arange(3)), shares.append).tolist() == [0, 2, 4]
    assert 0.5 in shares


@pytest.mark.parametrize(("work", "message"), [(refusing, "^no$"), (crashing, "stopped unexpectedly")])
def test_a_failure_is_one_message(work, message):
    with pytest.raises(PostilleError, match=message):
        run_isolated(work, no_progress)


def test_cancelling_stops_work_that_never_asks():
    def cancel(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_isolated(endless, cancel)
