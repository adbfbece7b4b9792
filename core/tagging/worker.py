"""The child process: it reads a pipeline then passages on its input, and answers each with words."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any

from postille.core.corpus.words import Words
from postille.core.errors import InputError, PostilleError
from postille.core.i18n import _
from postille.core.tagging.catalogue import PipelineInfo
from postille.core.tagging.passages import Passage


def load_tagger(pipeline: PipelineInfo) -> Callable[[Passage], Words]:
    if pipeline.is_native:
        from postille.core.tagging.builtin.tagger import Tagger

        return Tagger(pipeline.location).tag
    from postille.core.tagging.third_party import SpacyTagger

    return SpacyTagger(pipeline).tag


def _listen(requests: SimpleQueue[Any]) -> None:
    # The input closes when the parent ends, however it ends, even while a model is loading.
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a pipeline prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    pipeline = requests.get()
    tag = None
    while True:
        answer: Words | PostilleError
        try:
            tag = tag or load_tagger(pipeline)
            answer = tag(requests.get())
        except PostilleError as error:
            answer = error
        except Exception as error:
            message = _("The pipeline “{name}” failed: {cause}. Choose another one, or install it again.")
            cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
            answer = InputError(message.format(name=pipeline.name, cause=cause))
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
