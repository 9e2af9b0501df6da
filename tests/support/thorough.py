"""The pytest option --thorough: the slow tests and the index tests run too, and a skip is a failure."""

import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="run slow tests, use the package index, and fail on a skip"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "index: needs a package index, so runs only with --thorough")
    config.addinivalue_line("markers", "slow: takes long, so runs only with --thorough")
    if config.getoption("thorough"):
        config.pluginmanager.register(_NoSkips())


def pytest_runtest_setup(item):
    for marker, reason in (("index", "needs a package index"), ("slow", "slow")):
        if item.get_closest_marker(marker) and not item.config.getoption("thorough"):
            pytest.skip(f"{reason}: run scripts/test --thorough")


class _NoSkips:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return _refuse_skip((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return _refuse_skip((yield))


def _refuse_skip(report):
    if report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        # No script can fetch that folder. Without it, its tests are listed as skipped.
        no_shared = "../shared" in reason and not SHARED.exists()
        no_wheel = "pocketsphinx" in reason.lower() and sys.version_info >= (3, 14)
        if not (no_shared or no_wheel):
            report.outcome = "failed"
            report.longrepr = f"--thorough allows no skip. {reason}"
    return report
