import errno
import gc
import io

import pandas as pd
import pytest

from grnapp.export.workbook import write_sheets


class FullDisk(io.BytesIO):
    def write(self, _):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_is_one_error_with_none_to_follow():
    with pytest.raises(OSError, match="No space"):
        write_sheets({"edges": [pd.DataFrame({"score": [1.5]})]}, FullDisk())
    gc.collect()  # An error in a finaliser fails the test.
