"""The authors' own code, run from a checkout of bauerem/legal_memsum or nianlonggu/MemSum that the user names."""

import ast
import pickle
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
import torch

SPECIAL_WORDS = ["<eos>", "<pad>", "<unk>"]
_WIDTH, _HEADS, _FEED_FORWARD = 200, 8, 1024


class Authors:
    """One checkout. `origin` names it as `import_checkpoint` does, and `limit` is how many sentences it reads."""

    def __init__(self, checkout: str | Path) -> None:
        self.checkout = Path(checkout)
        if (self.checkout / "memsum.py").is_file():
            self.origin, self.limit = "legal_memsum", 200
            self._network = self._interface = self._import(self.checkout, "memsum")
        elif (self.checkout / "src" / "summarizer.py").is_file():
            self.origin, self.limit = "memsum", 500
            self._network, self._interface = (
                self._import(self.checkout / "src", name) for name in ("model", "summarizer")
            )
        else:
            raise SystemExit(f"error: {checkout} is not a checkout of legal_memsum or MemSum.")

    def _import(self, folder: Path, name: str) -> ModuleType:
        package = sys.modules.setdefault(f"authors_{self.origin}", ModuleType(f"authors_{self.origin}"))
        package.__path__ = [str(folder)]
        return import_module(f"{package.__name__}.{name}")

    def modules(self, vocab_size: int, seed: int = 0) -> dict[str, torch.nn.Module]:
        """Their four modules, randomly initialised, under the names that their checkpoints use."""
        torch.manual_seed(seed)
        code, sizes = self._network, (_WIDTH, _HEADS, _FEED_FORWARD)
        # Given vectors, as in their training, their encoder zeroes the padding's.
        vectors = (0.4 * torch.randn(vocab_size, _WIDTH)).numpy()
        return {
            "local_sentence_encoder": code.LocalSentenceEncoder(
                vocab_size, SPECIAL_WORDS.index("<pad>"), *sizes, 2, vectors
            ),
            "global_context_encoder": code.GlobalContextEncoder(*sizes, 2),
            "extraction_context_decoder": code.ExtractionContextDecoder(*sizes, 3),
            "extractor": code.Extractor(_WIDTH, _HEADS),
        }

    def write_checkpoint(
        self, folder: Path, words: Sequence[str], modules: dict[str, torch.nn.Module] | None = None
    ) -> tuple[Path, Path]:
        """A model.pt, by default of random weights, and a vocabulary of SPECIAL_WORDS and then `words`."""
        vocabulary = [*SPECIAL_WORDS, *words]
        modules = modules or self.modules(len(vocabulary))
        paths = folder / "model.pt", folder / "vocabulary.pkl"
        torch.save({name: module.state_dict() for name, module in modules.items()}, paths[0])
        paths[1].write_bytes(pickle.dumps(vocabulary))
        return paths

    def summarizer(self, weights: Path, vocabulary: Path) -> Any:
        """Their `MemSum` object. It unpickles the vocabulary freely, so give it only files from `write_checkpoint`."""
        return self._interface.MemSum(str(weights), str(vocabulary))

    def picks(self, summarizer: Any, sentences: Sequence[str]) -> list[int]:
        """Positions in order of extraction, with this checkout's default settings."""
        if self.origin == "memsum":
            return summarizer.extract([list(sentences)], return_sentence_position=True)[1][0]
        # The arguments that its `summarize` passes, which then sorts the picks.
        return summarizer.extract([list(sentences)], 0.7, False, 0, True, False, 10)[1][0]

    def training_step(self, words: Sequence[str], padded_to: int) -> Callable[[Sequence[dict[str, Any]]], float]:
        """One optimizer step of MemSum's train.py on rows with `sentences`, `episodes` and `episode_scores`."""
        data = self._import(self.checkout / "src", "datautils")
        vocab = data.Vocab([*SPECIAL_WORDS, *words])
        modules = self.modules(len(vocab.words))
        weights = [weight for module in modules.values() for weight in module.parameters()]
        scope: dict[str, Any] = modules | {
            "np": np,
            "torch": torch,
            "Categorical": torch.distributions.Categorical,
            "device": "cpu",
            "dropout_rate": 0.1,
            "max_extracted_sentences_per_document": padded_to,
            "args": SimpleNamespace(apply_length_normalization=1),
            "optimizer": torch.optim.Adam(weights, lr=1e-4, weight_decay=1e-6),
        }
        # Importing that script would start a whole run, so only this function of it is defined.
        script = ast.parse((self.checkout / "src" / "train.py").read_bytes())
        script.body = [node for node in script.body if getattr(node, "name", "") == "train_iteration"]
        exec(compile(script, "train.py", "exec"), scope)

        def step(rows: Sequence[dict[str, Any]]) -> float:
            corpus = [
                {"text": row["sentences"], "summary": [], "indices": row["episodes"], "score": row["episode_scores"]}
                for row in rows
            ]
            examples = data.ExtractionTrainingDataset(corpus, vocab, 100, padded_to)
            return scope["train_iteration"](torch.utils.data.default_collate([examples[i] for i in range(len(rows))]))

        return step
