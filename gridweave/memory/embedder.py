"""Text to vectors, with all-MiniLM-L6-v2 on ONNX Runtime."""

import asyncio
import sys
import threading
import time
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridweave.errors import RecallError
from gridweave.install import paths

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_TOKENIZER, _WEIGHTS = "tokenizer.json", "onnx/model.onnx"
_MEGABYTES = 91
_SECONDS_TO_ANSWER = 10
_SECONDS_BETWEEN_DOWNLOADS = 60


def model_folder() -> Path:
    return paths.cache_folder() / "embeddings" / REPOSITORY.replace("/", "--")


class Embedder:
    def __init__(self) -> None:
        self._folder = model_folder()
        self._lock = threading.Lock()
        self._model: tuple[Any, Any] | None = None
        self._download: Future[None] | None = None
        self._retry_at = 0.0
        # A run's task is both a query and a stored text.
        self.embed = lru_cache(maxsize=256)(self._embed)

    @property
    def is_downloaded(self) -> bool:
        return all((self._folder / name).is_file() for name in (_TOKENIZER, _WEIGHTS))

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    async def download(self) -> None:
        """Get the files if they are missing. A failure stands for a minute, so an offline run waits for it once."""
        if self.is_loaded or self.is_downloaded:
            return
        if self._download is None or (self._download.done() and time.monotonic() >= self._retry_at):
            self._download = Future()
            self._download.set_running_or_notify_cancel()  # One caller's cancelling must not end it for the others.
            # A daemon thread, so that Ctrl-C does not wait for the last byte.
            threading.Thread(target=self._fetch, args=[self._download], daemon=True).start()
        await asyncio.wrap_future(self._download)

    def _fetch(self, outcome: "Future[None]") -> None:
        try:
            from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

            # Offline, this fails at once, where a download would retry for over 20 seconds.
            get_hf_file_metadata(hf_hub_url(REPOSITORY, _TOKENIZER), timeout=_SECONDS_TO_ANSWER)
            print(f"Downloading memory's embedding model, {REPOSITORY} ({_MEGABYTES} MB), once.", file=sys.stderr)
            for name in (_TOKENIZER, _WEIGHTS):
                hf_hub_download(REPOSITORY, name, local_dir=self._folder)
        except Exception as error:
            self._retry_at = time.monotonic() + _SECONDS_BETWEEN_DOWNLOADS
            cause = f"Memory's embedding model, {REPOSITORY}, could not be downloaded ({error})."
            outcome.set_exception(RecallError(f"{cause} Failures are still stored, and can be searched once it is."))
        else:
            outcome.set_result(None)

    def load(self) -> tuple[Any, Any]:
        with self._lock:
            if self._model is None:
                import onnxruntime  # type: ignore[import-untyped]
                from tokenizers import Tokenizer

                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = 1  # Texts are short, and the other cores are busy with the check.
                try:
                    tokenizer = Tokenizer.from_file(str(self._folder / _TOKENIZER)).compile()
                    session = onnxruntime.InferenceSession(self._folder / _WEIGHTS, options, ["CPUExecutionProvider"])
                except Exception as error:
                    raise RecallError(
                        f"Memory's embedding model does not load ({error}). Delete {self._folder} to download it again."
                    ) from error
                self._model = tokenizer, session
            return self._model

    def knows(self, word: str) -> bool:
        """Whether it is in the model's vocabulary whole."""
        return len(self._tokens(word)) == 3

    def _tokens(self, text: str) -> list[int]:
        """The first 128, between a start and an end token."""
        tokenizer, _ = self.load()
        return list(tokenizer.encode(text, padding=None, encode_special_tokens=True).ids)

    def _embed(self, text: str) -> "Vector":
        import numpy as np

        _, session = self.load()
        ids = np.array([self._tokens(text)], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(session.run(None, inputs)[0][0].mean(axis=0))


def unit(vector: "NDArray[Any]") -> "Vector":
    scaled: Vector = vector / float(vector @ vector) ** 0.5
    return scaled
