"""Running a tagger on the open project, whose first sentences can be corrected at once."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from postille.core.corpus.layer import Layer, LayerInfo, layer_to_review, words_to_review
from postille.core.corpus.words import Words
from postille.core.errors import InputError, PostilleError
from postille.core.i18n import _
from postille.core.project.edits import Describe
from postille.core.tagging.catalogue import BUILTIN, find_pipeline
from postille.core.tagging.run import TaggingRun, prediction_info
from postille.gui.jobs import Abandoned, Job
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_POLL_MS = 10
_WORDS_STORED_AT_ONCE = 5000
_TYPING_SECONDS = 0.12
_FEWEST_CHARACTERS_A_WORD = 4


@dataclass(frozen=True)
class Task:
    """Layers that a tagger has yet to fill. The project keeps it, so that the work can resume."""

    prediction: int
    followers: list[int]  # people's layers, which grow with the prediction
    tokens: int | None = None  # the layer whose tokens are tagged, instead of the raw text
    stopped: bool = False


def empty_layers(pipeline: str, *, with_person: bool) -> list[Layer]:
    try:
        info = prediction_info(pipeline)
    except InputError:
        # The text opens all the same, and tagging then says what is missing.
        info = LayerInfo(pipeline, pipeline=pipeline)
    prediction = Layer(info, Words())
    return [prediction, layer_to_review(prediction, _("my corrections"))][: 1 + with_person]


class Tagging(QObject):
    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__(workspace)
        self._window, self._workspace, self._project = window, workspace, workspace.project
        self.tasks = [Task(**task) for task in self._project.settings.get("tagging", [])]
        self._run: TaggingRun | None = None
        self._job = Job("")
        self._batches: deque[Words] = deque()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
        self._typed_at = 0.0
        workspace.cursor_moved.connect(self._note_typing)

    @property
    def running(self) -> bool:
        return self._run is not None

    def start(self, pipeline: str, *, on_tokens: bool = False) -> None:
        """Add this pipeline's prediction as a layer, and compare with it."""
        workspace, current = self._workspace, self._workspace.layer
        # If no tagger has delivered anything yet, the person's layer starts from this one.
        afresh = not len(current.words)
        layers = empty_layers(find_pipeline(pipeline).key, with_person=afresh)
        if on_tokens:
            layers[0].info = replace(layers[0].info, details={"given_tokens": True})
        if self.running and not afresh:
            raise InputError(_("A tagger is already running. Wait for it, or cancel it first."))
        self.stop()
        stale = [layer for layer in self._project.layers if afresh and not len(layer.words)]
        prediction, *people = self._project.add_layers(
            None if afresh else _("Tag with {name}").format(name=layers[0].info.name),
            layers,
            first=[Describe(layer.id, replace(layer.info, removed=True)) for layer in stale],
        )
        workspace.compare(people[0] if people else current, prediction)
        task = Task(prediction.id, [layer.id for layer in people], current.id if on_tokens else None)
        self._keep([task, *(replace(other, stopped=True) for other in self.tasks)])
        self.resume()

    def enqueue(self, task: Task) -> None:
        """Have layers filled from their last word to the end of the corpus, after texts were added."""
        self._keep([*(other for other in self.tasks if other.prediction != task.prediction), task])
        self.resume()

    def resume(self) -> None:
        """Go on with the first unfinished task, or offer to if the user stopped it."""
        if self.running:
            return
        self._window.notices.dismiss("tagging")
        alive = [task for task in self.tasks if not self._project.layer(task.prediction).info.removed]
        if task := next((task for task in alive if not task.stopped), None):
            try:
                self._launch(task)
            except PostilleError as error:
                self._fail(task, error)
        elif alive:
            name = self._project.layer(alive[0].prediction).info.name
            message = _("“{name}” was stopped before the end of the text.").format(name=name)
            self._window.notices.post(
                "tagging", message, {_("Continue tagging"): lambda: self._retry(alive[0])}
            )

    def stop(self) -> None:
        self._timer.stop()
        self._batches.clear()
        self._window.jobs.finish(self._job)
        if self._run:
            self._run.cancel()
            self._run = None

    def _offer_to_correct(self, prediction: Layer) -> None:
        """Someone who has not begun may rather start from the tagger that just ran."""
        workspace, name = self._workspace, prediction.info.name
        if workspace.layer.info.saw in ("", name) or workspace.words["status"].any():
            return

        def start_from_it() -> None:
            copy = layer_to_review(prediction, _("my corrections"))
            label = _("“{name}” copied").format(name=name)
            workspace.add_layers(label, [copy], lambda added: workspace.compare(added[0], prediction))

        message = _("You are still correcting the tags of “{name}”.").format(name=workspace.layer.info.saw)
        self._window.notices.post(
            "hint", message, {_("Correct “{name}” instead").format(name=name): start_from_it}
        )

    def _launch(self, task: Task) -> None:
        prediction = self._project.layer(task.prediction)
        pipeline = find_pipeline(prediction.info.pipeline)
        tokens = None if task.tokens is None else self._project.layer(task.tokens).words
        self._run = TaggingRun(
            pipeline, self._project.corpus, start=_end_of(prediction.words), tokens=tokens, yielding=True
        )
        self._task = task
        for layer in (prediction, *map(self._project.layer, task.followers)):
            layer.words.expected_length = len(self._project.corpus.content) // _FEWEST_CHARACTERS_A_WORD
        title = _("Tagging with {name}…").format(name=pipeline.name)
        self._job = self._window.jobs.track(Job(title, on_cancel=self._cancel))
        self._timer.start()

    def _note_typing(self) -> None:
        self._typed_at = time.monotonic()

    def _collect(self) -> None:
        """Store a little at each tick, and nothing while the user types, so that keys come first."""
        assert self._run
        if time.monotonic() - self._typed_at < _TYPING_SECONDS or self._window.jobs.waiting:
            return
        try:
            if self._project.layer(self._task.prediction).info.removed:
                self._cancel()
            elif self._batches:
                self._store(self._batches.popleft())
            elif self._run.finished:
                self.stop()
                self._keep([task for task in self.tasks if task != self._task])
                self._offer_to_correct(self._project.layer(self._task.prediction))
                self.resume()
            else:
                self._batches.extend(piece for batch in self._run.poll() for piece in _pieces(batch))
        except Abandoned:
            self._cancel()
        except PostilleError as error:
            self._fail(self._task, error)

    def _store(self, batch: Words) -> None:
        batches = {self._task.prediction: batch}
        for follower in map(self._project.layer, self._task.followers):
            unseen = batch.between(_end_of(follower.words), _end_of(batch))
            batches[follower.id] = words_to_review(batch.take(slice(unseen.start, None)))
        self._project.extend(batches)
        self._job.share = _end_of(batch) / len(self._project.corpus.content)

    def _cancel(self) -> None:
        self.stop()
        self._keep([replace(task, stopped=True) for task in self.tasks])
        self.resume()

    def _fail(self, task: Task, error: PostilleError) -> None:
        self.stop()
        offers = {_("Try again"): lambda: self._retry(task)}
        if self._project.layer(task.prediction).info.pipeline != BUILTIN:
            offers[_("Use the built-in tagger")] = lambda: self.start(BUILTIN)
        self._window.notices.post("tagging", str(error), offers, error=True)

    def _retry(self, task: Task) -> None:
        self.enqueue(replace(task, stopped=False))

    def _keep(self, tasks: list[Task]) -> None:
        self.tasks = tasks
        self._project.remember(tagging=[asdict(task) for task in tasks])


def _pieces(batch: Words) -> Iterator[Words]:
    """Of whole sentences, since tagging resumes after the last word stored."""
    first = 0
    while first < len(batch):
        stop = batch.sentence_of(min(first + _WORDS_STORED_AT_ONCE, len(batch)) - 1).stop
        yield batch.take(slice(first, stop))
        first = stop


def _end_of(words: Words) -> int:
    return int(words["end"][-1]) if len(words) else 0
