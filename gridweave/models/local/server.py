"""The subprocess that fetches, converts and serves a local model.

Its arguments are the model, its calls at once, and the tokens of context for each. It takes a key on stdin, reports in
JSON lines on stdout, and exits when stdin closes, which also happens when its parent is killed.
"""

import ctypes
import json
import os
import sys
import threading
from ctypes.util import find_library
from pathlib import Path
from typing import Any

from gridweave.errors import ProviderError
from gridweave.install import debian
from gridweave.models.local.store import model_file


def main() -> None:
    reports = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # llama.cpp prints to both
    key = input()
    orphaned = threading.Thread(target=_exit_with_parent, daemon=True)
    orphaned.start()

    def report(**message: object) -> None:
        reports.write(json.dumps(message) + "\n")

    try:
        llama = _import_llama()
        file = model_file(sys.argv[1], lambda label, done, total: report(label=label, done=done, total=total))
        server = _serve(llama, file, key, slots=int(sys.argv[2]), context_tokens=int(sys.argv[3]))
    except ProviderError as error:
        report(problem=str(error))
    else:
        report(address=server.listening_address)
        orphaned.join()


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def _import_llama() -> Any:
    # The wheel needs OpenMP, which a slim Debian lacks.
    if sys.platform == "linux" and not find_library("gomp") and (root := debian.provide("libgomp1")):
        ctypes.CDLL(str(next(root.glob("usr/lib/*/libgomp.so.1"))))
    try:
        import xllamacpp
    except ImportError as error:
        advice = "Install your system's libgomp" if "libgomp" in str(error) else "Reinstall xllamacpp"
        raise ProviderError(f"llama.cpp cannot be loaded ({error}). {advice}") from error
    return xllamacpp


def _serve(llama: Any, file: Path, key: str, slots: int, context_tokens: int) -> Any:
    params = llama.CommonParams()
    params.model.path = str(file)
    params.api_keys = [key]
    params.ui = params.endpoint_slots = False
    params.verbosity = 1  # errors only
    params.n_parallel = slots  # replies written side by side share each pass over the weights
    params.n_ctx = context_tokens * slots
    params.n_batch = 256  # a cancelled request is noticed between batches
    params.cache_ram_mib = 2048  # earlier prompts, so that acting and reflecting each keep their prefix
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    if slots == 1:  # several replies at once leave no idle arithmetic to guess with
        # A repair mostly copies the last code, so guess from the prompt and check several tokens in one step.
        params.speculative.types = [llama.xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
        params.speculative.ngram_simple.size_n = 4
        params.speculative.ngram_simple.size_m = 7
    try:
        return llama.Server(params)
    except RuntimeError as error:
        raise ProviderError(
            f"llama.cpp cannot load {file} ({error}). It is damaged, of an architecture that llama.cpp lacks, or too "
            "large for this machine's memory. Delete it and fetch it again, or set GRIDWEAVE_MODEL to another model."
        ) from error


def _threads() -> int:
    """On a larger machine half of the cores are usually hyperthreads or slow ones, which hold the rest back."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, max(4, cores // 2), 16)


if __name__ == "__main__":
    main()
