"""The issue-area pipeline, for our classifier or a fine-tuned encoder. Neither has its input cut short."""

from collections.abc import Mapping
from typing import Any

import torch

from ..errors import InputError
from ..hub.pipeline_base import DocumentPipeline, require_positive_integer
from ..hub.pipeline_inputs import as_document
from .configuration_issue_area import IssueAreaConfig
from .tokenization_issue_area import word_ids

Answer = dict[str, Any]


class ClassificationPipeline(DocumentPipeline):
    """Gives each document's area as `{"label", "score"}`.

    Args:
        inputs: A summary or a court document, in any form that the summarizer takes, or a collection of them.
        top_k: As in the stock pipeline, gives a ranked list in place of each answer (`None` for every area), and for
            a lone string that list alone.
        batch_size: How many windows of a text an encoder reads at once.
    """

    def __init__(self, model: Any, *args: Any, **options: Any) -> None:
        if model.config.model_type == IssueAreaConfig.model_type and torch.backends.mps.is_available():
            options["device"] = "cpu"  # On MPS, `unique` is reported to be wrong for integers as large as our ids.
        super().__init__(model, *args, **options)

    def __call__(self, inputs: Any, **options: Any) -> Any:
        results = super().__call__(inputs, **options)
        return results[0] if isinstance(inputs, str) and "top_k" in options else results

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        if unknown := options.keys() - {"top_k"}:
            raise InputError(f"Unknown option {min(unknown)!r}: the classifier takes top_k and batch_size.")
        if "top_k" not in options:
            return {}, {}, {}
        top_k = self.model.config.num_labels if options["top_k"] is None else options["top_k"]
        require_positive_integer("top_k", top_k)
        return {}, {}, {"top_k": top_k}

    def preprocess(self, document: Any) -> Mapping[str, torch.Tensor]:
        """One row for our classifier. For an encoder, as many windows as cover the text."""
        text = text_of(document)
        if not len(ids := word_ids(text)):
            raise InputError("There is no text to classify.")
        if self.model.config.model_type == IssueAreaConfig.model_type:
            return {
                "input_ids": torch.from_numpy(ids)[None],
                "attention_mask": torch.ones(1, len(ids), dtype=torch.bool),
            }
        limit = min(self.tokenizer.model_max_length, getattr(self.model.config, "max_position_embeddings", 512))
        windows = self.tokenizer(
            text, truncation=True, max_length=limit, return_overflowing_tokens=True, padding=True, return_tensors="pt"
        )
        return {name: windows[name] for name in ("input_ids", "attention_mask")}

    @torch.inference_mode()
    def _forward(self, documents: list[Mapping[str, torch.Tensor]], batch_size: int) -> list[torch.Tensor]:
        return [self._probabilities(**windows, batch_size=batch_size) for windows in documents]

    def _probabilities(self, input_ids: torch.Tensor, attention_mask: torch.Tensor, batch_size: int) -> torch.Tensor:
        """The mean over the windows, each weighed by its length."""
        batches = zip(*(rows.to(self.device).split(batch_size) for rows in (input_ids, attention_mask)), strict=True)
        logits = torch.cat([self.model(input_ids=ids, attention_mask=mask).logits for ids, mask in batches])
        return attention_mask.sum(dim=1) / attention_mask.sum() @ logits.float().softmax(dim=1).cpu()

    def postprocess(self, probabilities: torch.Tensor, top_k: int | None = None) -> Answer | list[Answer]:
        ranked = sorted(enumerate(probabilities.tolist()), key=lambda pair: -pair[1])
        answers = [{"label": self.model.config.id2label[index], "score": score} for index, score in ranked]
        return answers[:top_k] if top_k else answers[0]


def text_of(given: Any) -> str:
    """What the classifier learned from: the lead opinion, without its caption, footnotes and page marks."""
    opinions = as_document(given).opinions
    return " ".join(sentence.text for sentence in opinions[0].sentences) if opinions else ""
