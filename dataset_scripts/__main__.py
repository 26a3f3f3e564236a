"""Build the project's own datasets, with its lists of cases, from the sources that docs/datasets.md downloads."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from . import ids

_OPINIONS = "opinions {sources}/us-reports --slip-opinions {sources}/slip-opinions --scdb {scdb} --only "
COMMANDS = {
    "opinions": _OPINIONS + "{ids}/corpus.txt",
    "benchmark": "benchmark {output}/opinions",
    "landmarks": _OPINIONS + "{ids}/landmarks.txt",
    "docket-entries": "docket_entries.__main__ --scdb {scdb} --jos {sources}/jos/SC_data.json "
    "--opinions {output}/opinions",
    "briefs": "briefs.__main__ {sources}/briefs {output}/opinions",
    "alaska": "caselaw_access_project {sources}/caselaw-access-project",
    "veterans": "pairs {sources}/veterans-appeals --credit veterans-appeals",
    "billsum": "billsum {sources}/billsum",
}
"""In an order in which each finds the datasets that it is built from."""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m dataset_scripts", description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--output", "-o", type=Path, default="data", metavar="DIR", help="gets a folder for each")
    parser.add_argument("--only", nargs="+", choices=COMMANDS, help="default: each whose sources are there")
    arguments = parser.parse_args(argv)
    scdb = arguments.sources / "scdb/SCDB_2025_01_caseCentered_Docket.csv"
    places = {"sources": arguments.sources, "output": arguments.output, "scdb": scdb, "ids": ids.FOLDER}
    built = []
    for name in (name for name in COMMANDS if name in (arguments.only or COMMANDS)):
        script, *words = COMMANDS[name].split()
        paths = [word.format(**places) for word in words if "{" in word]
        if missing := [path for path in paths if not Path(path).exists()]:
            print(f"{name}: not built, since there is no {missing[0]}", file=sys.stderr)
            continue
        print(f"# {name}", flush=True)
        options = [word.format(**places) for word in words]
        import_module(f"{__package__}.{script}").main([*options, "--output", str(arguments.output / name)])
        built.append(name)
    if not built or set(arguments.only or ()) - set(built):
        sys.exit("error: sources are missing; docs/datasets.md has the commands that download them.")


if __name__ == "__main__":
    main()
