import shutil

import pytest

from support.grading import Grading
from support.paths import PROBLEMS


@pytest.fixture(scope="session")
def grading(tmp_path_factory):
    return Grading(tmp_path_factory.mktemp("grading"))


@pytest.fixture
def folder(tmp_path):
    """A copy of the sinh problem, for a test to change."""
    return shutil.copytree(PROBLEMS / "sinh", tmp_path / "problems/sinh")
