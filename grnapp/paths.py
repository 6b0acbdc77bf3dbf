"""Where the files that ship beside the package are."""

from pathlib import Path


def bundle_root() -> Path:
    """The folder that holds app.py, pages/ and sample_data/, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parent
    bundled = package / "bundled"
    return bundled if bundled.is_dir() else package.parent
