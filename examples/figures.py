"""Draw the lessons' pictures again: `python -m examples.figures`.

Each image in a lesson is whatever the lesson's own code last called `picture`.
"""

import doctest
import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

EXAMPLES_DIRECTORY = Path(__file__).resolve().parent


def iter_figures() -> Iterator[tuple[Path, Any]]:
    """Run each lesson, and yield the path and picture of each of its images."""
    for lesson in sorted(EXAMPLES_DIRECTORY.glob("*.md")):
        namespace: dict[str, Any] = {}
        for block in doctest.DocTestParser().parse(lesson.read_text(encoding="utf-8")):
            if isinstance(block, doctest.Example):
                with redirect_stdout(io.StringIO()):
                    exec(block.source, namespace)
            else:
                for link in re.findall(r"\]\((pictures/.+?\.svg)\)", block):
                    yield EXAMPLES_DIRECTORY / link, namespace["picture"]


if __name__ == "__main__":
    for path, picture in iter_figures():
        picture.save(path)
        print(path.relative_to(EXAMPLES_DIRECTORY.parent))
