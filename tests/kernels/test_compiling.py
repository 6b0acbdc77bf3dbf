import subprocess
import sys
from pathlib import Path

from grnapp.kernels import compiling

STEP = "from compiling import step\n@step\ndef number():\n    return {}\n"
KERNEL = """
from compiling import kernel
from inner import number
@kernel
def answer():
    return number()
print(answer(), sum(answer.stats.cache_hits.values()))
"""


def test_a_kernel_is_cached_until_a_step_in_another_file_changes(tmp_path):
    (tmp_path / "compiling.py").write_bytes(Path(compiling.__file__).read_bytes())
    (tmp_path / "outer.py").write_text(KERNEL)

    def answer_and_hits(number):
        (tmp_path / "inner.py").write_text(STEP.format(number))
        return subprocess.check_output([sys.executable, "-B", tmp_path / "outer.py"]).split()

    assert [answer_and_hits(n) for n in (1, 1, 2)] == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]
