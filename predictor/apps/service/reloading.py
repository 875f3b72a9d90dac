"""A worker's model and catalogues, and the replacement of each when its file changes.

Every worker reads the files that the owner named, and no others. A new version goes into service
only after it has answered trial queries.
"""

from __future__ import annotations

import gc
import logging
import os

from predictor import LanguageModel, ModelFileError, Predictor, PredictorError
from predictor.apps.exit_status import describe
from predictor.apps.service.metrics import Metrics
from predictor.apps.service.settings import Settings
from predictor.files.installed_languages import model_files
from predictor.files.stamps import file_stamp

log = logging.getLogger("uvicorn.error")


class LiveModels:
    """The predictors in service, each of which `refresh` replaces when its file has changed.

    A request takes its predictor once, so it finishes on the model that it began with.
    """

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self.settings, self.metrics, self.loads = settings, metrics, 0
        self._seen = stamps(settings)
        self._predictors = {name: tried_predictor(settings, name) for name in settings.files}
        for _ in self._predictors:
            self._count_load()

    @property
    def for_documents(self) -> Predictor:
        return self._predictors[""]

    def for_queries(self, catalogue: str) -> Predictor:
        """The predictor of a catalogue, or the default one if the name is empty."""
        return self._predictors[catalogue or self.settings.default]

    def refresh(self) -> None:
        before, self._seen = self._seen, stamps(self.settings)
        for name in (name for name in before if before[name] != self._seen[name]):
            try:
                self._predictors[name] = tried_predictor(self.settings, name)
            except Exception as error:  # whatever is wrong with the new model, the old one works
                log.warning("keeping the old model: %s", describe(error))
                self.metrics.count_load(accepted=False)
            else:
                self._count_load()
            gc.collect()  # a model is freed only when its cycles go

    def _count_load(self) -> None:
        self.loads += 1
        self.metrics.count_load(accepted=True)


def stamps(settings: Settings) -> dict[str, object]:
    return {name: [*map(file_stamp, _paths(settings, name))] for name in settings.files}


def tried_predictor(settings: Settings, name: str) -> Predictor:
    """Load a model and run trial queries, so that no request waits for its lazy set-up."""
    models = [_whole_model(path, settings.shared) for path in _paths(settings, name)]
    predictor = Predictor(models, None if name else settings.profile, rescore=settings.rescore)
    predictor.correct_query("a trail qeury")
    predictor.complete_query("a trial qeur")
    return predictor


def _paths(settings: Settings, name: str) -> list[str | None]:
    return [settings.files[name]] if name else model_files(settings.model)


def _whole_model(path: str | None, shared: bool) -> LanguageModel:
    version = file_stamp(path)
    if path and version and not os.path.isfile(path):
        raise PredictorError(f"{path} is not a file; name a model or an ARPA file")
    model = LanguageModel.load(path, shared=shared)
    if file_stamp(path) != version:  # ARPA has no checksum to show a mixture of two versions
        raise ModelFileError(f"{path} changed while it was read; let the copy finish")
    return model
