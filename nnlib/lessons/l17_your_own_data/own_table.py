"""An uploaded table, taken from file to cross-validated score, with two baselines to beat."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from nnlib._support.training.history import TrainingDiverged
from nnlib.arrays import Array
from nnlib.datasets import Dataset, Table, read_csv, sample_table
from nnlib.datasets.tables.csv_file import MAX_BYTES
from nnlib.explore.engine import Choice, Update
from nnlib.plots import CLASS_COLORS

from ._baselines import fixed_guess, linear_model
from ._options import SECTION, as_arguments, option_controls, survey
from ._scores import Learner, held_out_answers
from ._upload import FileExplorer, ReportingView, Upload
from .drawings import scorecard

FEWEST_ROWS, MOST_ROWS = 10, 2000  # more would keep the reader waiting


class TableView(ReportingView):
    def _follow_values(self) -> None:
        """Refill the menu of targets when the file's columns change."""
        menu, names = self.inputs["target"], self.explorer.controls["target"].extremes()
        if [name for _, name in menu.options] != list(names):
            self._following = True
            menu.options = [(name, name) for name in names]
        super()._follow_values()


class OwnTable(FileExplorer):
    """`table` is the table on show, or None while a file is refused."""

    view_class = TableView
    table: Table | None = None
    latest: dict[str, Any] = {}  # kept on the class, so that an upload survives Jupyter's Run All

    def __init__(self, train_on: Learner, seed: int) -> None:
        self.train_on, self.seed = train_on, seed
        self.shown: dict[str, Any] = {}
        self.results: dict[int, tuple[Array, dict[str, Array]]] = {}
        options, file = option_controls(), sample_table()
        self.options = {key: control.default for key, control in options.items()}
        self.menu = Choice("predict", survey({"file": file, **self.options})[0], "species")
        super().__init__(
            "own_table",
            self.draw,
            {
                "file": Upload("Upload a CSV file", MAX_BYTES, [file]),
                "target": self.menu,
                **options,
            },
            presets={"A quantity": {"target": "body_mass_g"}, "Harder": {"target": "island"}},
            alt="Cross-validated scores for predicting a penguin's species. One fixed guess is "
            "right less than half the time; a linear model and a network are nearly always right.",
            size=(9, 2.8),
        )
        if OwnTable.latest:
            self.set(**OwnTable.latest)

    def set(self, **changes: Any) -> None:
        if changes.get("file", self.values["file"]) is not self.values["file"]:
            changes = {**self.options, "target": None, **changes}
        if changes.keys() & {"file", "encoding", "header"}:
            self.menu.options, likeliest = survey(self.values | changes)
            if (self.values | changes)["target"] not in self.menu.options:
                changes["target"] = likeliest
        super().set(**changes)
        OwnTable.latest = {} if self.values["file"] is self.defaults["file"] else dict(self.values)

    def draw(self, figure: Figure) -> Update:
        figure.set_layout_engine(None)  # each file brings its own labels, so leave room for any
        panels = figure.add_axes((0.17, 0.21, 0.3, 0.64)), figure.add_axes((0.68, 0.21, 0.29, 0.64))
        headline = figure.suptitle(" ", size=14)

        def update(**values: Any) -> None:
            if values == self.shown:
                return
            for ax in panels:
                ax.clear()
            try:
                options = as_arguments(values, self.menu.options)
                table = read_csv(values["file"], values["target"], **options, quiet=True)
                headline.set_text(scorecard(*panels, values["target"], *self.compete(table)))
                part = f" (a random {MOST_ROWS:,} are used here)" * (len(table) > MOST_ROWS)
                size = f"{len(table):,} rows{part} and {table.x.shape[1]} inputs."
                self.table = table
                self.tell(" ".join([size, *table.notes]))
            except (ValueError, TrainingDiverged) as error:
                headline.set_text("No score: the message below says why.")
                self.table = None
                self.tell(error)
            if "set " in self.report:
                self.report += f" (To set an option, press “{SECTION}” below.)"
            for ax in panels:
                ax.set_visible(not self.refused)
            self.shown = values

        return update

    def compete(self, table: Table) -> tuple[Array, dict[str, Array]]:
        """Each row's true answer, and each rival's, from five folds."""
        if len(table) < FEWEST_ROWS:
            raise ValueError(f"{len(table)} rows are too few: a score needs {FEWEST_ROWS}.")
        rows = table[np.sort(np.random.default_rng(self.seed).permutation(len(table))[:MOST_ROWS])]
        if (rows.y == rows.y[0]).all():
            raise ValueError("The target is the same in every row. Choose another.")
        key = hash((rows.x.tobytes(), rows.y.tobytes()))
        if key not in self.results:
            folds = rows.folds(5, self.seed)
            rivals = {"fixed guess": fixed_guess, "linear model": linear_model}
            self.results[key] = (
                np.concatenate([test.y for _, test in folds]),
                {
                    name: held_out_answers(partial(_or_a_guess, learn), folds)
                    for name, learn in (rivals | {"network": self.train_on}).items()
                },
            )
        return self.results[key]

    def two_columns(self, *names: str) -> tuple[Any, Any, tuple[str, ...]]:
        """x, y and names for the playground: by default, of the two most predictive inputs."""
        table = self.table
        if table is None or table.x.shape[1] < 2:
            print("The playground needs a table with two inputs, and the page above has none.")
            return None, None, ()
        labels, counts = np.unique(table.y, return_counts=True)
        if table.classes is not None and len(labels) > len(CLASS_COLORS):
            print(f"The playground shows the {len(CLASS_COLORS)} commonest classes.")
            table = table[np.isin(table.y, labels[np.argsort(-counts)[: len(CLASS_COLORS)]])]
        names = names or _most_telling(table)
        return table.pick(*names), table.y, names


def _or_a_guess(learn: Learner, rows: Dataset) -> Any:
    return fixed_guess(rows) if (rows.y == rows.y[0]).all() else learn(rows)


def _most_telling(table: Table) -> tuple[str, ...]:
    """Two inputs: numeric before one-hot, then those most correlated with the target."""
    y = table.y[:, None] if table.classes is None else table.y[:, None] == table.classes
    x, y = (each - each.mean(axis=0) for each in (table.x, y))
    strength = ((x.T @ y) ** 2).sum(axis=1) / np.maximum((x**2).sum(axis=0), 1e-300)
    order = np.lexsort((-strength, [name not in table.columns for name in table.feature_names]))
    return tuple(table.feature_names[i] for i in order[:2])


def own_table(train_on: Learner, seed: int = 0) -> OwnTable:
    return OwnTable(train_on, seed)
