"""Write the Board of Veterans' Appeals decisions of Zhong et al. (2019), with their extracts, as a file of pairs."""

import argparse
import json
import sys
from pathlib import Path


def pairs_of(checkout: Path) -> list[dict]:
    folder = checkout / "summarization"
    texts = {
        each["name"]: each["plainText"] for each in json.loads((folder / "20190125_bva.json").read_bytes())["documents"]
    }
    extracts = {path: path.read_text(encoding="utf-8") for path in sorted((folder / "ref_summaries").iterdir())}
    return [
        {
            "id": path.stem,
            "text": texts[path.name],
            "summary": [" ".join(line.split()) for line in extract.splitlines() if line.strip()],
        }
        for path, extract in extracts.items()
        if path.name in texts
    ]


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a clone of github.com/luimagroup/bva-summarization")
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="FILE", help="a new JSON Lines file")
    arguments = parser.parse_args(argv)
    try:
        pairs = pairs_of(arguments.checkout)
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
        with arguments.output.open("x", encoding="utf-8") as file:
            file.writelines(json.dumps(pair) + "\n" for pair in pairs)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    print(f"{len(pairs)} decisions")


if __name__ == "__main__":
    main()
