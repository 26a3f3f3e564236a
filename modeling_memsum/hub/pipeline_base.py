"""What the summarization and classification pipelines share: batching over documents."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import InputError
from .pipeline_inputs import is_one_document
from .remote_code import PortablePipeline

# Batches are sorted by length within a window of this many of them, so memory does not grow with the input.
_BATCHES_PER_WINDOW = 4


class DocumentPipeline(PortablePipeline):
    """Gives one result a document: a list of them, or a lazy iterator if the input is an iterator.

    `preprocess` and `postprocess` see one document, and `_forward` sees a list of them.
    """

    _load_processor = _load_image_processor = _load_video_processor = _load_feature_extractor = False
    _load_tokenizer = True
    default_batch_size = 32

    def __call__(self, inputs: Any, *, batch_size: int | None = None, **options: Any) -> Any:
        batch_size = next(size for size in (batch_size, self._batch_size, self.default_batch_size) if size is not None)
        require_positive_integer("batch_size", batch_size)
        defaults = (self._preprocess_params, self._forward_params, self._postprocess_params)
        stages = [
            default | given for default, given in zip(defaults, self._sanitize_parameters(**options), strict=True)
        ]
        results = self._stream(iter([inputs] if is_one_document(inputs) else inputs), batch_size, *stages)
        return results if isinstance(inputs, Iterator) else list(results)

    def _stream(
        self, documents: Iterator[Any], batch_size: int, before: dict, during: dict, after: dict
    ) -> Iterator[Any]:
        numbered = enumerate(documents)
        while window := [self._prepare(*item, before) for item in islice(numbered, batch_size * _BATCHES_PER_WINDOW)]:
            with self.device_placement():
                outputs = self._forward(window, batch_size=batch_size, **during)
            yield from (self.postprocess(output, **after) for output in outputs)

    def _prepare(self, index: int, document: Any, options: dict) -> Any:
        try:
            return self.preprocess(document, **options)
        except InputError as error:
            raise (InputError(f"Document {index + 1}: {error}") if index else error) from None


def require_positive_integer(name: str, value: Any) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")
