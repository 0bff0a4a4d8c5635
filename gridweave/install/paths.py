"""Where Gridweave's own files are, in a wheel and in a checkout."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent

# Holds esbuild/, the npm lock and viewer/dist. A wheel carries them inside the package.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent


def cache_folder() -> Path:
    """Toolchain and model files, which every home shares."""
    return platformdirs.user_cache_path("gridweave")
