"""A published BERT or RoBERTa model to CTranslate2's 8-bit form, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

TOKENIZER = "tokenizer.json"
CLASSIFIER = "classifier.npz"  # CTranslate2's encoder stops at the pooler, so this last layer is kept apart


def _as_in_bert(name: str) -> str:
    """RoBERTa's classifier has two layers, of which the first is BERT's pooler."""
    name = name.removeprefix("bert.").removeprefix("roberta.")
    name = name.replace("classifier.dense", "pooler.dense")
    return name.replace("classifier.out_proj", "classifier").replace("qa_outputs", "classifier")


class _Weights:
    """Copies published arrays into the layers of a CTranslate2 specification."""

    def __init__(self, file: Path) -> None:
        from safetensors.numpy import load_file

        self.arrays = {_as_in_bert(name): array for name, array in load_file(file).items()}

    def fill_linear(self, layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([self.arrays[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([self.arrays[f"{name}.bias"] for name in names])

    def fill_norm(self, layer: Any, name: str) -> None:
        layer.gamma = self.arrays[f"{name}.weight"]
        layer.beta = self.arrays[f"{name}.bias"]

    def fill_embeddings(self, encoder: Any, first_position: int) -> None:
        words, token_types = encoder.embeddings
        words.weight = self.arrays["embeddings.word_embeddings.weight"]
        token_types.weight = self.arrays["embeddings.token_type_embeddings.weight"]
        encoder.position_encodings.encodings = self.arrays["embeddings.position_embeddings.weight"][
            first_position:
        ]
        encoder.scale_embeddings = False
        self.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")

    def fill_transformer_layer(self, layer: Any, name: str) -> None:
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.fill_linear(layer.self_attention.linear[0], *projections)
        self.fill_linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        self.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
        self.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        self.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        self.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")


def convert_bert(published: Path, target: Path) -> Path:
    config = json.loads((published / "config.json").read_bytes())
    weights = _Weights(published / "model.safetensors")
    is_pooled = "pooler.dense.weight" in weights.arrays
    model = _empty_model(config, is_pooled)
    # RoBERTa counts positions from after its padding token.
    weights.fill_embeddings(
        model.encoder, config["pad_token_id"] + 1 if config.get("model_type") == "roberta" else 0
    )
    for number, layer in enumerate(model.encoder.layer):
        weights.fill_transformer_layer(layer, f"encoder.layer.{number}")
    if is_pooled:
        weights.fill_linear(model.pooler_dense, "pooler.dense")
    save_in_8_bits(model, published, target)
    if "classifier.weight" in weights.arrays:
        arrays = weights.arrays
        np.savez(target / CLASSIFIER, weight=arrays["classifier.weight"], bias=arrays["classifier.bias"])
    return target


def save_in_8_bits(model: Any, published: Path, target: Path) -> None:
    """Write a filled specification to a new folder, with the published tokenizer beside it."""
    model.validate()
    model.optimize("int8")
    target.mkdir()
    model.save(str(target))
    shutil.copyfile(published / TOKENIZER, target / TOKENIZER)


def _empty_model(config: dict[str, Any], is_pooled: bool) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,  # words and token types
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    model = transformer_spec.TransformerEncoderModelSpec(
        encoder, pooling_layer=is_pooled, pooling_activation=common_spec.Activation.Tanh
    )
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # A vocabulary is required, but the model is only given ids, so numbers serve for any tokenizer.
    model.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    model.config.unk_token = "0"
    return model
