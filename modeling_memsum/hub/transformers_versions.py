"""Which versions of Transformers run an export. The configurations import this, since they are loaded first."""

import transformers

OLDEST_FOR_REMOTE_CODE = (5, 10)
"""Before it, Transformers copies only some of a local folder's modules."""
OLDEST_FOR_HANDLER = (4, 51)
"""Inference Endpoints pin this one, and their server does not start under version 5."""

_oldest = OLDEST_FOR_REMOTE_CODE if __name__.startswith("transformers_modules.") else OLDEST_FOR_HANDLER
if tuple(map(int, transformers.__version__.split(".")[:2])) < _oldest:
    raise ImportError(
        f"This model needs transformers {_oldest[0]}.{_oldest[1]} or later, not {transformers.__version__}: "
        "run `pip install --upgrade transformers`."
    )

PreTrainedConfig = transformers.PretrainedConfig  # The spelling that version 4 has too.
