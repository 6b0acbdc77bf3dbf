"""What to call a table that comes in several files."""

import os
import re
from collections.abc import Sequence

from grnapp.read.expression.tenx import tenx_part


def name_of_files(names: Sequence[str]) -> str:
    """The words that all the files start with, as in GSM1_pbmc_matrix.mtx, and their kind."""
    if len(names) == 1:
        return names[0]
    shared = re.sub(r"[\W_]*[^\W_]*$", "", os.path.commonprefix(names))  # noqa: RUF071
    kind = "10x data" if all(map(tenx_part, names)) else f"{len(names):,} sample files"
    return f"{shared} ({kind})" if shared else kind
