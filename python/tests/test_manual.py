"""The examples in the manual."""

import re

import pytest


@pytest.mark.parametrize(
    ("page", "printed"),
    [("docs/python.md", "unknown-name 2 Did you mean `mine`?"), ("python/README.md", "<Move a1>")],
)
def test_the_examples_run(root, capsys, page, printed):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})  # noqa: S102
    assert printed in capsys.readouterr().out
