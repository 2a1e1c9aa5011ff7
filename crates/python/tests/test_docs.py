"""The examples in the README and the manual run, and all that is public has a docstring."""

import re
from pathlib import Path

import pytest

import margrave

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
def test_examples(page: str) -> None:
    examples = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102


def test_docstrings() -> None:
    public = [getattr(margrave, name) for name in margrave.__all__]
    for kind in [it for it in public if isinstance(it, type)]:
        public += [member for name, member in vars(kind).items() if not name.startswith("_")]
    assert [it for it in public if not it.__doc__] == []
