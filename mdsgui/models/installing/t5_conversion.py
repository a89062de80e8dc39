"""A published T5 model to CTranslate2's 8-bit form, cut down so that it can say only "yes" or "no"."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from mdsgui.models.installing.bert_conversion import TOKENIZER, save_in_8_bits

YES = "▁yes"
_START, _END = "<pad>", "</s>"
_SAYABLE = [_START, _END, YES, "▁no"]
_NEVER = -1e4  # a logit


def convert_t5(published: Path, target: Path) -> Path:
    from safetensors import safe_open

    config = json.loads((published / "config.json").read_bytes())
    pieces = [piece for piece, _ in json.loads((published / TOKENIZER).read_bytes())["model"]["vocab"]]
    sayable = [pieces.index(piece) for piece in _SAYABLE]
    model = _empty_model(config)
    with safe_open(published / "model.safetensors", "numpy") as file:
        weights = _Weights(file, config["relative_attention_max_distance"])
        weights.fill_stack(model.encoder, "encoder")
        weights.fill_stack(model.decoder, "decoder")
        model.encoder.embeddings[0].weight = embeddings = file.get_tensor("shared.weight")
        model.decoder.embeddings.weight = embeddings[sayable]
        model.decoder.projection.weight = file.get_tensor("lm_head.weight")[sayable]
    model.decoder.projection.bias = np.array([_NEVER, _NEVER, 0, 0], np.float32)
    # The model is given ids, so numbers serve as its words.
    model.register_source_vocabulary([str(number) for number in range(config["vocab_size"])])
    model.register_target_vocabulary(_SAYABLE)
    model.config.unk_token = model.config.bos_token = model.config.decoder_start_token = _START
    model.config.eos_token = _END
    save_in_8_bits(model, published, target)
    return target


class _Weights:
    """Copies published arrays into the layers of a CTranslate2 specification."""

    def __init__(self, file: Any, farthest: int) -> None:
        self._file = file
        self._farthest = np.int32(farthest)

    def fill_stack(self, stack: Any, name: str) -> None:
        stack.scale_embeddings = False
        stack.layer_norm.gamma = self._joined(f"{name}.final_layer_norm")
        position_bias = self._joined(f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias")
        for number, layer in enumerate(stack.layer):
            block = f"{name}.block.{number}.layer"
            layer.self_attention.relative_attention_bias = position_bias
            layer.self_attention.relative_attention_max_distance = self._farthest
            self._fill_attention(layer.self_attention, f"{block}.0", "SelfAttention", ["qkv", "o"])
            if name == "decoder":
                self._fill_attention(layer.attention, f"{block}.1", "EncDecAttention", ["q", "kv", "o"])
            self._fill_feed_forward(layer.ffn, f"{block}.{2 if name == 'decoder' else 1}")

    def _fill_attention(self, attention: Any, name: str, kind: str, groups: list[str]) -> None:
        """Each group's letters name the projections that CTranslate2 keeps as one."""
        attention.queries_scale = 1.0
        attention.layer_norm.gamma = self._joined(f"{name}.layer_norm")
        for linear, group in zip(attention.linear, groups, strict=True):
            linear.weight = self._joined(*(f"{name}.{kind}.{letter}" for letter in group))

    def _fill_feed_forward(self, layer: Any, name: str) -> None:
        layer.layer_norm.gamma = self._joined(f"{name}.layer_norm")
        layer.linear_0.weight = self._joined(f"{name}.DenseReluDense.wi_0")
        layer.linear_0_noact.weight = self._joined(f"{name}.DenseReluDense.wi_1")
        layer.linear_1.weight = self._joined(f"{name}.DenseReluDense.wo")

    def _joined(self, *names: str) -> np.ndarray:
        return np.concatenate([self._file.get_tensor(f"{name}.weight") for name in names])


def _empty_model(config: dict[str, Any]) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    return transformer_spec.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=common_spec.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
