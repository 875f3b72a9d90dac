"""Fit the transformer to the symbols in DATA, and write it to OUT.

It learns to predict a word from its left, and from both sides.
"""

from __future__ import annotations

from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn

from models.recipe.rescorer.network import Network
from models.recipe.rescorer.packing import pack_rescorer
from predictor import read_lines
from predictor.array_types import Array
from predictor.rescoring.fields import (
    CAPITAL,
    END_OF_LINE,
    LAYERS,
    LINE,
    MASK,
    MAX_SYMBOLS,
    NAME,
    RARE,
)

RATE, DECAY = 3e-3, 0.1
BLANKS = 7  # tokens that are hidden in a window that is read from both sides
# How often a source is read, against the rest. People type more like the first than the second.
OFTEN = {"everyday": 1.6, "modern-stories": 1.6, "news": 2.0, "workplace": 1.5}
SELDOM = {"wikipedia": 0.6, "changelog": 0.6, "mdn": 0.5, "nih": 0.5, "schema": 0.5, "star": 0.5}


def batch(text: Tensor, starts: Tensor, forwards: int, noisy: bool) -> tuple[Tensor, ...]:
    """The first `forwards` windows predict each next word, and the others fill in blanks."""
    size, device = len(starts), text.device
    places = torch.arange(MAX_SYMBOLS, device=device)
    window = text[starts[:, None] + torch.arange(MAX_SYMBOLS + 1, device=device)]
    symbols, meant = window[:, :-1].clone(), window % CAPITAL
    both = torch.arange(size, device=device) >= forwards

    def some(share: float, each: int = 1) -> Tensor:
        return torch.rand(size, each, device=device) < share * noisy

    lower = torch.where(symbols % CAPITAL == NAME, RARE, symbols % CAPITAL)
    symbols = torch.where(some(0.12), lower, symbols)  # some people use no capitals
    wrong = torch.where(some(0.6, MAX_SYMBOLS), RARE, symbols.roll(1, 0))  # and some spell badly
    symbols = torch.where(
        some(0.25) & some(0.07, MAX_SYMBOLS) & (meant[:, :-1] > END_OF_LINE), wrong, symbols
    )
    line = (meant[:, :-1] == LINE).cumsum(1)
    line += (some(0.02, MAX_SYMBOLS) & both[:, None]).cumsum(1)  # or stop in mid-sentence
    visible = (line[:, :, None] == line[:, None]) | some(0.4)[..., None]
    visible &= (places[:, None] >= places) | both[:, None, None]
    luck = torch.rand(size - forwards, MAX_SYMBOLS, device=device) + (
        meant[forwards:, :-1] <= END_OF_LINE
    )
    blanks = luck.topk(BLANKS, largest=False).indices
    symbols[forwards:].scatter_(1, blanks, MASK)
    rows = torch.arange(forwards, size, device=device)[:, None]
    at = torch.cat(
        [
            torch.arange(forwards * MAX_SYMBOLS, device=device),
            (rows * MAX_SYMBOLS + blanks).flatten(),
        ]
    )
    targets = torch.cat(
        [meant[:forwards, 1:].flatten(), meant[forwards:].gather(1, blanks).flatten()]
    )
    return symbols, visible, both, at, targets


@torch.no_grad()
def muon_step(weights: list[Tensor], momenta: list[Tensor], rate: float, decay: float) -> None:
    """Muon (Jordan et al.): move each matrix along its orthogonalised momentum."""
    for kind in range(4):
        same = weights[kind::4]
        gradient = torch.stack([each.grad for each in same])
        x = gradient.lerp(momenta[kind].lerp_(gradient, 0.05), 0.95).bfloat16()
        is_tall = x.shape[1] > x.shape[2]
        x = x.mT if is_tall else x
        x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
        for _ in range(5):
            square = x @ x.mT
            x = 3.4445 * x + (-4.775 * square + 2.0315 * square @ square) @ x
        x = (x.mT if is_tall else x) * 0.2 * max(x.shape[1:]) ** 0.5
        for weight, step in zip(same, x, strict=True):
            weight -= rate * (step + decay * weight)


def in_eight_bits(network: Network) -> dict[str, Array]:
    """Each matrix as 8-bit rows, with one scale a row."""
    arrays = {
        name.removesuffix(".weight"): v.cpu().numpy() for name, v in network.state_dict().items()
    }
    for name in set(arrays) - {"bias", "extra"}:
        scale = abs(arrays[name]).max(1, keepdims=True) / 127 + 1e-12
        arrays[name], arrays[f"{name}.scale"] = (
            (arrays[name] / scale).round().astype(np.int8),
            scale,
        )
    return arrays


def running_odds(sources: dict[str, Array], text: Tensor) -> Tensor:
    """The running sum of the odds that a window starts at each symbol. Many open a line."""
    factors = (OFTEN | SELDOM).items()
    by_source = [
        np.prod([factor for key, factor in factors if key in name.replace("simple-wiki", "")])
        for name in sources
    ]
    odds = np.repeat(by_source, [len(each) for each in sources.values()])
    odds[-MAX_SYMBOLS - 1 :] = 0
    return (torch.from_numpy(odds).to(text.device) * (1 + 12 * (text == LINE))).cumsum(0)


@torch.no_grad()
def report(network: Network, check: Tensor, step: int) -> None:
    starts = torch.arange(0, len(check) - MAX_SYMBOLS - 1, MAX_SYMBOLS, device=check.device)
    losses, divisor = network.losses(*batch(check, starts.repeat(2), len(starts), False))
    cut = len(starts) * MAX_SYMBOLS
    print(
        f"step {step}: next word {losses[:cut].mean():.3f}, blank {losses[cut:].mean():.3f},",
        end=" ",
    )
    print(f"ln of the divisor {divisor.mean():.2f} ± {divisor.std():.2f}", flush=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--steps", default=32_813)
@click.option("--size", default=1536, help="The windows in each step.")
def main(data: Path, out: Path, steps: int, size: int) -> None:
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    sources = {path.stem: np.load(path) for path in sorted(data.glob("*-*.npy"))}
    text = torch.from_numpy(np.concatenate(list(sources.values())).astype(np.int64)).to(device)
    check = torch.from_numpy(np.load(data / "check.npy").astype(np.int64)).to(device)
    odds, network = running_odds(sources, text), Network().to(device)
    network.bias.data = (torch.bincount(text % CAPITAL, minlength=CAPITAL) + 1).div(len(text)).log()
    matrices = list(network.layers.parameters())
    momenta = [torch.zeros(LAYERS, *each.shape, device=device) for each in matrices[:4]]
    tables = [network.words, network.widen.weight, network.narrow.weight]
    groups = [{"params": tables}, {"params": [network.bias, network.extra], "weight_decay": 0.0}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=DECAY, fused=True)
    losses = torch.compile(network.losses) if device == "cuda" else network.losses
    forwards = size // 3
    for step in range(steps):
        rate = RATE * min((step + 1) / 200, 1, (1 - step / steps) / 0.7)
        luck = torch.rand(size, device=device, dtype=odds.dtype)
        with torch.autocast(device, torch.bfloat16):
            each, divisor = losses(
                *batch(text, torch.searchsorted(odds, luck * odds[-1]), forwards, True)
            )
        loss = each[: forwards * MAX_SYMBOLS].mean() + each[forwards * MAX_SYMBOLS :].mean()
        network.zero_grad()
        (loss + 0.05 * divisor.square().mean()).backward()  # so that the logits are log P
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for group in adam.param_groups:
            group["lr"] = rate
        adam.step()
        muon_step(matrices, momenta, rate, DECAY)
        if step % 2000 == 500 or step == steps - 1:
            report(network, check, step)
    pack_rescorer(in_eight_bits(network), list(read_lines(data / "words.txt", "utf-8"))).save(out)


if __name__ == "__main__":
    main()
