"""Any Hub encoder, with a head that says for each token and focus whether the token belongs in the summary."""

import inspect
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import TokenClassifierOutput

from ..summarizer.configuration_memsum import FOCI

UNLABELLED = -100


class TokenTaggerConfig(PreTrainedConfig):
    model_type = "memsum-token-tagger"
    sub_configs = {"encoder_config": AutoConfig}

    def __init__(self, encoder_config: Any = None, window: int = 512, **kwargs: Any) -> None:
        if not isinstance(encoder_config, PreTrainedConfig):
            encoder_config = AutoConfig.for_model(**encoder_config or {"model_type": "longformer"})
        self.encoder_config = encoder_config
        self.window = window
        """The most tokens that the encoder reads at once, its special tokens included."""
        super().__init__(**kwargs)


AutoConfig.register(TokenTaggerConfig.model_type, TokenTaggerConfig)


class TokenTaggerModel(PreTrainedModel):
    config_class = TokenTaggerConfig
    base_model_prefix = "tagger"
    _supports_sdpa = True

    def __init__(self, config: TokenTaggerConfig) -> None:
        super().__init__(config)
        self.encoder = _encoder_of(AutoModel.from_config(config.encoder_config, attn_implementation=None))
        self.head = nn.Linear(config.encoder_config.hidden_size, len(FOCI))
        self._has_global_attention = "global_attention_mask" in inspect.signature(self.encoder.forward).parameters
        self.post_init()

    @classmethod
    def from_encoder(cls, pretrained: PreTrainedModel, window: int) -> "TokenTaggerModel":
        """A new head on a pretrained encoder, or on the encoder of a BART or LED."""
        model = cls(TokenTaggerConfig(pretrained.config, window))
        model.encoder.load_state_dict(_encoder_of(pretrained).state_dict())
        model.config.encoder_config.name_or_path = ""  # It may be a local path, and the config may be published.
        return model

    def forward(self, input_ids: Tensor, attention_mask: Tensor, labels: Tensor | None = None) -> TokenClassifierOutput:
        """Logits, like `labels`, are shaped [windows, tokens, foci]."""
        inputs = {"input_ids": input_ids, "attention_mask": attention_mask}
        if self._has_global_attention:
            # Sparse attention reaches across the window only through its first token.
            inputs["global_attention_mask"] = torch.zeros_like(attention_mask)
            inputs["global_attention_mask"][:, 0] = 1
        logits = self.head(self.encoder(**inputs).last_hidden_state).float()
        if labels is None:
            return TokenClassifierOutput(logits=logits)
        known = labels != UNLABELLED
        losses = nn.functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0).float(), reduction="none")
        return TokenClassifierOutput(loss=(losses * known).sum() / known.sum().clamp(min=1), logits=logits)


def _encoder_of(model: PreTrainedModel) -> PreTrainedModel:
    return model.get_encoder() if model.config.is_encoder_decoder else model
