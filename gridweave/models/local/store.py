"""Local models' files in the cache folder. A model's folder appears only once it is complete."""

from pathlib import Path

from filelock import FileLock, Timeout

from gridweave.errors import ProviderError
from gridweave.install.paths import cache_folder
from gridweave.models.protocol import Report


def model_file(source: str, report: Report) -> Path:
    """The GGUF file for a path or a hub repository, fetched if need be."""
    if Path(source).is_absolute():
        return Path(source)
    folder = _folder(source)
    if not is_fetched(source):
        try:
            _fetch_once(source, folder, report)
        except OSError as error:
            raise ProviderError(f"Cannot store {source} in {folder.parent}: {error}") from error
    return min(folder.glob("*.gguf"))  # of a split model, llama.cpp takes the first part


def is_fetched(source: str) -> bool:
    return Path(source).is_absolute() or any(_folder(source).glob("*.gguf"))


def _folder(repository: str) -> Path:
    return cache_folder() / "models" / repository.replace("/", "--")


def _fetch_once(repository: str, folder: Path, report: Report) -> None:
    from gridweave.models.http import check_network_settings
    from gridweave.models.local.fetch import fetch

    check_network_settings()
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(f"Waiting for another process that is fetching {repository}", 0, 1)
        lock.acquire()
    try:
        if not is_fetched(repository):
            fetch(repository, folder, report)
    finally:
        lock.release()
