import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support import Repo  # noqa: E402


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")
