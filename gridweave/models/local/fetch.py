"""Downloads a model from the Hugging Face hub, and converts it unless it is GGUF already."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, errors
from huggingface_hub.utils.tqdm import tqdm

from gridweave.errors import ProviderError
from gridweave.models.local.convert import DESCRIPTION_FILES, convert, require_convertible
from gridweave.models.protocol import Report

_QUANTISATIONS = ("q4_k_m", "q4_0", "q4", "q5", "q6", "q8")
_PART = re.compile(r"-\d{5}-of-\d{5}")


def fetch(repository: str, folder: Path, report: Report) -> None:
    """Works beside `folder` and renames the result into place. The caller holds the lock."""
    work = Path(f"{folder}.partial")
    downloads, result = work / "downloads", work / "result"
    # Of an interrupted fetch, only the files that arrived whole are used again.
    for leftover in [*downloads.rglob("*.incomplete"), *result.glob("*")]:
        leftover.unlink()
    result.mkdir(parents=True, exist_ok=True)

    with _hub_errors(repository):
        hub = _Repository(repository, downloads)
        if ready_made := choose_gguf(hub.files):
            for file in hub.download(ready_made, report, room_needed=1):
                file.rename(result / file.name)
        else:
            _download_and_convert(hub, result / "model-q4_0.gguf", report)

    for file in result.iterdir():
        with file.open("rb") as written:
            os.fsync(written.fileno())
    shutil.rmtree(folder, ignore_errors=True)
    result.rename(folder)
    shutil.rmtree(work)


def choose_gguf(files: list[str]) -> list[str]:
    """The file, or the parts of one, whose precision suits a CPU best."""

    def rank(name: str) -> int:
        return next((place for place, kind in enumerate(_QUANTISATIONS) if kind in name.lower()), len(_QUANTISATIONS))

    models = sorted(name for name in files if name.endswith(".gguf") and "mmproj" not in name.lower())
    best = min(models, key=rank, default="")
    return [name for name in models if _PART.sub("", name) == _PART.sub("", best)]


class _Repository:
    """One commit of a hub repository, and the folder that its files go to."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self._api = HfApi()
        info = self._api.model_info(name, timeout=20)
        self.files = [sibling.rfilename for sibling in info.siblings or []]
        self._state: dict[str, Any] = {"revision": info.sha, "local_dir": folder}

    def download(self, files: list[str], report: Report, room_needed: float) -> list[Path]:
        """`room_needed` is the free space to insist on, in multiples of the download."""
        plans = [self._api.hf_hub_download(self.name, file, dry_run=True, **self._state) for file in files]
        total = sum(plan.file_size or 0 for plan in plans)
        done = sum(plan.file_size or 0 for plan in plans if not plan.will_download)
        needed, free = int(total * room_needed) - done, shutil.disk_usage(self.folder.parent).free
        if needed > free:
            raise ProviderError(
                f"{self.name} needs {_size(needed)} in {self.folder.parents[1]}, where {_size(free)} is free. "
                "Make room, or set GRIDWEAVE_MODEL to another model."
            )
        label, reported_at = f"Downloading {self.name} ({_size(total)})", 0.0

        class Progress(tqdm):
            def __init__(self, **_: object) -> None:
                super().__init__(disable=True)  # type: ignore[no-untyped-call]

            def update(self, n: float | None = 1) -> None:
                nonlocal done, reported_at
                done += int(n or 0)
                if time.monotonic() - reported_at > 0.2:
                    reported_at = time.monotonic()
                    report(label, min(done, total), total)

            def update_transfer(self, *_: object, **__: object) -> None:
                """Without this, a Xet download opens a second bar for network bytes, and all are counted twice."""

            set_transfer_postfix_str = update_transfer

        report(label, done, total)
        paths = [self._api.hf_hub_download(self.name, file, tqdm_class=Progress, **self._state) for file in files]
        report(label, total, total)
        return [Path(path) for path in paths]


def _download_and_convert(hub: _Repository, target: Path, report: Report) -> None:
    weights = [file for file in hub.files if re.fullmatch(r"model[^/]*\.safetensors", file)]
    if not weights:
        raise ProviderError(f"{hub.name} has neither GGUF nor safetensors weights. Set GRIDWEAVE_MODEL to another.")
    hub.download([file for file in DESCRIPTION_FILES if file in hub.files], lambda *_: None, room_needed=1)
    require_convertible(hub.folder, hub.name)
    files = hub.download(weights, report, room_needed=1.35)
    convert(hub.folder, files, target, lambda done, total: report(f"Converting {hub.name} to 4 bits", done, total))


@contextmanager
def _hub_errors(repository: str) -> Iterator[None]:
    try:
        yield
    except errors.GatedRepoError as error:
        raise ProviderError(f"{repository} is gated. Accept its terms on the hub, and set HF_TOKEN.") from error
    except errors.RepositoryNotFoundError as error:
        raise ProviderError(f"The hub has no model {repository}. Check GRIDWEAVE_MODEL.") from error
    except (httpx2.HTTPError, errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled) as error:
        raise ProviderError(
            f"Cannot download {repository} ({' '.join(str(error).split())[:300]}). "
            "Check the network and try again, or set GRIDWEAVE_MODEL to local:FILE.gguf."
        ) from error


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
