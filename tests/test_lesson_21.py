"""Lesson 21's own cells against its PyTorch listing, and its explorer of heads."""

from functools import partial

import numpy as np
import pytest

import nnlib as nn
from nnlib._support.speed.blas_threads import one_thread
from nnlib.lessons.l21_attention.attention_heads import attention_heads
from tests.support.peers import import_torch
from tests.support.transformer import lesson_scope, listing


@pytest.fixture
def lesson():
    return lesson_scope(np.arange(2000) % 7)


def matching_weights(model, read):
    """Our arrays under PyTorch's names. Its layers keep a row for each unit."""
    named = {f"{name}.weight": read(model[name]) for name in ("tokens", "positions")}
    named["logits.weight"] = read(model["logits"]).T
    for i, block in enumerate(model["blocks"]):
        together = [read(block[name]) for name in ("query", "key", "value")]
        named[f"blocks.{i}.qkv.weight"] = np.hstack(together).T
        for name in ("mix", "up", "down"):
            named[f"blocks.{i}.{name}.weight"] = read(block[name]).T
    return named


@pytest.mark.parametrize("length", [2, 12, None])
def test_pytorch_gives_the_same_cost_and_gradients(lesson, length):
    torch = import_torch()
    exec(listing("import torch"), lesson)
    ours, theirs = lesson["model"], lesson["Transformer"]()
    weights = matching_weights(ours, lambda part: part.value)
    theirs.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    passages = lesson["rng"].integers(0, 76, (3, lesson["CONTEXT"] + 1))[:, :length]

    cost = lesson["surprises"](ours, passages).mean()
    cost.backward()
    loss = lesson["torch_cost"](theirs, torch.tensor(passages))
    loss.backward()

    assert cost.value.dtype == np.float32 and loss.item() == pytest.approx(cost.value, abs=1e-5)
    gradients = matching_weights(ours, lambda part: part.grad)
    assert len(lesson["parameters"](ours)) == len(gradients) + 2 * lesson["BLOCKS"]
    for name, parameter in theirs.named_parameters():
        np.testing.assert_allclose(parameter.grad, gradients[name], 1e-3, 1e-5, err_msg=name)


def test_both_training_loops_learn(lesson):
    torch = import_torch()
    exec(listing("import torch"), lesson)
    lesson["STEPS"], passages = 20, lesson["tokens"][None, :20]
    ours, theirs = lesson["model"], lesson["Transformer"]()
    lesson["train"](ours)
    with one_thread():
        lesson["torch_train"](theirs)
    assert lesson["surprises"](ours, passages).value.mean() < 0.5
    assert lesson["torch_cost"](theirs, torch.tensor(passages)) < 0.5


def two_heads(strength, tokens):
    """One head attends evenly, and the other to the token before."""
    even = np.tri(len(tokens)) / np.arange(1, len(tokens) + 1)[:, None]
    return np.array([[even, strength[0] * np.eye(len(tokens), k=-1)]])


def test_the_explorer_shows_the_row_that_is_pointed_at():
    strength = [0.9]
    explorer = attention_heads(partial(two_heads, strength), list("\n abcd"), 6)
    strength[0] = 0  # as later training would
    explorer.set(text="abcda", position=4)
    (shades,) = explorer.figure.axes[0].findobj(nn.plots.Pixels)
    assert shades.values.tolist() == [[0.25] * 4 + [0, 0], [0, 0, 0.9, 0, 0, 0]]
    assert explorer.reading() == "From “d”, block 1, head 2 gives 0.90 to “c”"


@pytest.mark.parametrize("text, skips", [("", False), ("a" * 5000, False), ("$猫_", True)])
def test_any_text_gets_a_picture(text, skips):
    explorer = attention_heads(partial(two_heads, [1]), list("\n abcd"), 6)
    explorer.set(text=text)
    explorer.figure.draw_without_rendering()
    assert ("skipped" in explorer.reading()) == skips
