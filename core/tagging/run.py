"""Tagging a corpus in child processes, which can be cancelled and may crash without harm."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Condition, Thread

from postille.core.corpus.layer import Layer, LayerInfo
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.tagging.catalogue import PipelineInfo, find_pipeline
from postille.core.tagging.passages import text_passages, token_passages

Pipeline = PipelineInfo | str | Path

_MOST_CHILDREN = 4
_PASSAGES_AHEAD = 6
_NICENESS = 5
_PROGRESS_SECONDS = 0.1
_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class TaggingRun:
    """Tag from character `start` on, or tag the surface tokens of `tokens`. No method blocks but `wait`.

    With `yielding`, the children leave the processor to a window whenever it wants it.
    """

    def __init__(
        self,
        pipeline: Pipeline,
        corpus: Corpus,
        *,
        start: int = 0,
        tokens: Words | None = None,
        yielding: bool = False,
    ) -> None:
        self.pipeline, self._yielding = find_pipeline(pipeline), yielding
        self.position = start
        self.finished = False
        self._length = len(corpus.content)
        largest, children = _plan(self.pipeline, self._length - start)
        self._passages = (
            text_passages(corpus, start, largest)
            if tokens is None
            else token_passages(corpus, tokens.copy(["start", "end", "part", "opens"]), start, largest)
        )
        self._changed = Condition()
        self._sent = self._delivered = 0
        self._results: dict[int, tuple[Words, int]] = {}
        self._error: BaseException | None = None
        self._children: list[subprocess.Popen[bytes]] = []
        self._working = children
        self._threads = [Thread(target=self._work, daemon=True) for _child in range(children)]
        for thread in self._threads:
            thread.start()

    def poll(self) -> list[Words]:
        """The batches of whole sentences that are ready, in text order. A failure is raised once."""
        with self._changed:
            if self.finished:
                return []
            batches = []
            while self._delivered in self._results:
                words, self.position = self._results.pop(self._delivered)
                self._delivered += 1
                if len(words):
                    batches.append(words)
            self._changed.notify_all()
            if self._error and not batches:
                self.cancel()
                raise self._error
            if not self._working and not self._error:
                self.finished, self.position = True, self._length
            return batches

    def wait(self, seconds: float) -> None:
        """Block until `poll` has news, at most this long."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._delivered in self._results or self._error or not self._working, seconds
            )

    def cancel(self) -> None:
        with self._changed:
            self.finished = True
            for child in self._children:
                child.kill()
            self._changed.notify_all()

    def _work(self) -> None:
        try:
            # A killed child leaves a broken pipe, which closing reports again.
            with suppress(BrokenPipeError), _spawn(self.pipeline, self._yielding) as child:
                try:
                    self._feed(child)
                except (OSError, EOFError, pickle.UnpicklingError):
                    message = _(
                        "The tagger “{name}” stopped unexpectedly, perhaps for lack of memory. "
                        "No correction is lost. Close other programs and tag again."
                    )
                    self._error = PostilleError(message.format(name=self.pipeline.name))
                except Exception as error:
                    self._error = error
                finally:
                    child.kill()
        except OSError as error:
            self._error = PostilleError(_("The tagger cannot be started: {cause}.").format(cause=error))
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    def _feed(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdin and child.stdout
        with self._changed:
            self._children.append(child)
        pickle.dump(self.pipeline, child.stdin)
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self.finished or self._sent - self._delivered < _PASSAGES_AHEAD
                )
                passage = None if self.finished else next(self._passages, None)
                if passage is None:
                    return
                number = self._sent
                self._sent += 1
            pickle.dump(passage, child.stdin)
            child.stdin.flush()
            answer = pickle.load(child.stdout)
            if isinstance(answer, PostilleError):
                raise answer
            with self._changed:
                self._results[number] = answer, passage.end
                self._changed.notify_all()


def tag_corpus(
    corpus: Corpus, pipeline: Pipeline, *, tokens: Words | None = None, progress: Progress = no_progress
) -> Layer:
    run = TaggingRun(pipeline, corpus, tokens=tokens)
    words = Words()
    try:
        while not run.finished:
            run.wait(_PROGRESS_SECONDS)
            for batch in run.poll():
                words.splice(len(words), len(words), batch)
            progress(run.position / max(len(corpus.content), 1))
    finally:
        run.cancel()
    return Layer(prediction_info(run.pipeline), words)


def prediction_info(pipeline: Pipeline) -> LayerInfo:
    found = find_pipeline(pipeline)
    return LayerInfo(
        found.name, pipeline=found.key, version=found.version, announced_accuracy=found.announced_accuracy
    )


def _plan(pipeline: PipelineInfo, characters: int) -> tuple[int, int]:
    """The size of the largest passage, and how many children are worth their start and memory."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if pipeline.is_transformer:
        return 4_000, 1
    if pipeline.is_native:
        return 90_000, min(cores, _MOST_CHILDREN, 1 + characters // 200_000)
    return 30_000, min(cores, 2, 1 + characters // 400_000)


def _spawn(pipeline: PipelineInfo, yielding: bool) -> subprocess.Popen[bytes]:
    # Not multiprocessing: its children import the window again, and too early to set these variables.
    one_thread = {} if pipeline.is_transformer else dict.fromkeys(_THREAD_VARIABLES, "1")
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "postille.core.tagging.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | one_thread,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
        | yielding * getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if yielding and hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + _NICENESS)
    return child
