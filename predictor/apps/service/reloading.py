"""A worker's model, and its replacement when the file changes.

Every worker reads the file that the owner named, and no other. A new version goes into service only
after it has answered trial queries.
"""

from __future__ import annotations

import gc
import logging
import os

from predictor import LanguageModel, ModelFileError, Predictor, PredictorError
from predictor.apps.exit_status import describe
from predictor.apps.service.metrics import Metrics
from predictor.apps.service.settings import Settings
from predictor.files.stamps import file_stamp

log = logging.getLogger("uvicorn.error")


class LiveModel:
    """The predictor in service, which `refresh` replaces when the model's file has changed.

    A request reads `predictor` once, so it finishes on the model that it began with.
    """

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self.settings, self.metrics = settings, metrics
        self.seen = file_stamp(settings.model)
        self.predictor, self.loads = tried_predictor(settings), 1
        metrics.count_load(accepted=True)

    def refresh(self) -> None:
        if (version := file_stamp(self.settings.model)) == self.seen:
            return
        self.seen = version
        try:
            self.predictor = tried_predictor(self.settings)
        except Exception as error:  # whatever is wrong with the new model, the old one works
            log.warning("keeping the old model: %s", describe(error))
            self.metrics.count_load(accepted=False)
        else:
            self.loads += 1
            self.metrics.count_load(accepted=True)
        gc.collect()  # a model is freed only when its cycles go


def tried_predictor(settings: Settings) -> Predictor:
    """Load the model and run trial queries, so that no request waits for its lazy set-up."""
    path, version = settings.model, file_stamp(settings.model)
    if path and version and not os.path.isfile(path):
        raise PredictorError(f"{path} is not a file; name a model or an ARPA file")
    model = LanguageModel.load(path, shared=settings.shared)
    if file_stamp(path) != version:  # ARPA has no checksum to show a mixture of two versions
        raise ModelFileError(f"{path} changed while it was read; let the copy finish")
    predictor = Predictor(model, settings.profile, rescore=settings.rescore)
    predictor.correct_query("a trail qeury")
    predictor.complete_query("a trial qeur")
    return predictor
