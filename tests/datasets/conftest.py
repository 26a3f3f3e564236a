"""Every case, judge and bill in these tests is fictional."""

import csv

import pyarrow.parquet as pq
import pytest


class Built:
    """A dataset folder that a script wrote."""

    def __init__(self, folder):
        self.folder = folder

    def rows(self, config="default"):
        return [
            row | {"split": path.name.split("-")[0]}
            for path in sorted(self.folder.glob(f"{config}/*.parquet"))
            for row in pq.read_table(path).to_pylist()
        ]

    def row(self, id, config="default"):
        (row,) = [row for row in self.rows(config) if row["id"] == id]
        return row

    def quoted(self, id, config="default"):
        row = self.row(id, config)
        return {row["sentences"][index]: count for index, count in row["quoted"]}

    def skipped(self):
        with (self.folder / "skipped.csv").open(encoding="utf-8", newline="") as file:
            return {row["name"]: row["reason"] for row in csv.DictReader(file)}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    def run(script, *arguments):
        folder = tmp_path_factory.mktemp("dataset")
        script.main([*map(str, arguments), "--output", str(folder)])
        return Built(folder)

    return run
