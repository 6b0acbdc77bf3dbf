"""Where the files that ship beside the package are, and where the user's are kept."""

import os
from pathlib import Path


def home() -> Path:
    """GRNAPP_HOME, or else the user's data directory. It may not exist yet."""
    from platformdirs import user_data_path

    folder = os.environ.get("GRNAPP_HOME") or user_data_path("grnapp", appauthor=False)
    return Path(folder).expanduser().absolute()


def bundle_root() -> Path:
    """The folder that holds app.py, pages/ and sample_data/, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parent
    bundled = package / "bundled"
    return bundled if bundled.is_dir() else package.parent
