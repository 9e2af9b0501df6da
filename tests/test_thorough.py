import subprocess
import sys
from pathlib import Path

import pytest

TESTS = {
    "test_skips.py": "import pytest\ndef test_it(): pytest.skip('no browser')",
    "test_module_skips.py": "import pytest\npytest.importorskip('absent_module')",
    "test_index.py": "import pytest\n@pytest.mark.index\ndef test_it(): pass",
    "test_slow.py": "import pytest\n@pytest.mark.slow\ndef test_it(): pass",
}


@pytest.mark.parametrize(
    "options, summary, status",
    [([], "4 skipped", 0), (["--thorough"], "1 failed, 2 passed, 1 error", 1)],
)
def test_thorough_runs_the_slow_and_index_tests_and_fails_on_a_skip(tmp_path, options, summary, status):
    for name, text in TESTS.items():
        (tmp_path / name).write_text(text)
    command = [
        "pytest",
        "-p",
        "tests.support.thorough",
        "--continue-on-collection-errors",
        tmp_path,
        *options,
    ]
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=Path(__file__).parent.parent, capture_output=True, text=True
    )
    assert (summary in done.stdout, done.returncode) == (True, status), done.stdout
