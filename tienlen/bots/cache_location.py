"""Where compiled code is kept, and for how long. Importing this does not load Numba."""

import os
from pathlib import Path

KEPT_SECONDS = 30 * 24 * 3600  # how long the cache keeps code after its last use
KEY_DIGITS = 16


def cache_root() -> Path:
    import platformdirs

    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("tienlen")
    return Path(root, "kernel")


def numba_settings() -> list[tuple[str, str]]:
    return sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
