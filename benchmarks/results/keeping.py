"""What stays on the page when a run does not measure it again: whatever the model's weights have not outdated."""

import hashlib
from collections.abc import Mapping
from typing import Any

MODEL = "MemSum"


def weights_block(model: Any) -> str:
    digest = hashlib.sha256(repr(sorted(getattr(model.config, "stop_thresholds", {}).items())).encode())
    for tensor in model.state_dict().values():
        digest.update(tensor.cpu().float().numpy().tobytes())
    return f"The model's weights and stop thresholds hash to `{digest.hexdigest()[:12]}`."


def merged(new: Mapping[str, str], old: Mapping[str, str], options: Mapping[str, str]) -> dict[str, str]:
    """`options` has the option that fills each block that measures the model."""
    outdated = options if new["weights"] != old.get("weights") else {}
    return {name: f"Not measured: the command was run without `{option}`." for name, option in outdated.items()} | {
        name: _with_baselines(text, old.get(name, "")) for name, text in new.items()
    }


def _with_baselines(new: str, old: str) -> str:
    """A baseline takes long to train, so its row stays while the table has the same columns and opinions."""
    lines, earlier = new.splitlines(), old.splitlines()
    rows, earlier_rows = ([line for line in each if line.startswith("|")] for each in (lines, earlier))
    own = [index for index, line in enumerate(lines) if line.startswith(f"| {MODEL} |")]
    if not (own and earlier_rows) or (rows[0], rows[-1]) != (earlier_rows[0], earlier_rows[-1]):
        return new
    names = {row.split(" | ")[0] for row in rows}
    kept = [row for row in earlier_rows if row.split(" | ")[0] not in names]
    return "\n".join([*lines[: own[0]], *kept, *lines[own[0] :]])
