"""Running a lesson outside Jupyter, to learn which of its asserted claims hold."""

import ast
import contextlib
import io
import tempfile
from unittest import mock

from nnlib._support.speed.blas_threads import one_thread
from nnlib.course import lessons


class NoteAsserts(ast.NodeTransformer):
    """Turns `assert claim` into a call that notes a failure and lets the lesson go on."""

    def visit_Assert(self, node):
        claim = ast.unparse(node.test)
        return ast.parse(f"_claims.append(({claim!r}, bool({claim})))").body[0]


def code_of(path):
    return [cell.source for cell in lessons.read(path).cells if cell.cell_type == "code"]


def claims(sources):
    """Yield each claim's text and whether it holds, running no further than is asked for."""
    scope = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            scope["_claims"] = []
            with (
                contextlib.chdir(folder),
                contextlib.redirect_stdout(io.StringIO()),
                mock.patch("nnlib.plots.showing.to_png", return_value=b""),
                mock.patch("nnlib._support.output.progress.QUIET_SECONDS", 1e9),
                one_thread(),
            ):
                exec(ast.unparse(NoteAsserts().visit(ast.parse(source))), scope)
            yield from scope["_claims"]
