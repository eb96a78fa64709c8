"""Nothing else runs the benchmarks, so a rename would break them unnoticed."""

import ast
import re
from importlib import import_module
from pathlib import Path

from benchmarks.__main__ import NAMES

ROOT = Path(__file__).parents[1]
OWN = ("benchmarks", "tests", "tournament", "registration", "games", "standings")


def test_each_documented_benchmark_is_run_with_the_rest_and_can_be_started():
    documented = set(re.findall(r"benchmarks\.([a-z_]+)", (ROOT / "docs/performance.md").read_text("utf-8")))

    assert documented == {*NAMES.split(), "beside_release"}
    for name in documented:
        is_folder = (ROOT / "benchmarks" / name).is_dir()
        assert callable(import_module(f"benchmarks.{name}{'.__main__' if is_folder else ''}").main)


def test_what_the_benchmarks_import_is_there():
    """Most of their imports are inside functions, where they wait for Django to be set up."""
    for path in (ROOT / "benchmarks").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith(OWN):
                module = __import__(node.module, fromlist=[one.name for one in node.names])
                assert [one.name for one in node.names if not hasattr(module, one.name)] == [], path
