"""The transformer in PyTorch, for training. predictor/rescoring/transformer.py runs it."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from predictor.rescoring.fields import CAPITAL, HEAD, LAYERS, WIDTH


def rotate(x: Tensor) -> Tensor:
    """Rotary positions: the halves of each head turn by an angle that grows along the window."""
    speeds = 200.0 ** (-torch.arange(HEAD // 2, device=x.device) / (HEAD // 2))
    angles = torch.arange(x.shape[-2], device=x.device)[:, None] * speeds
    cos, sin = angles.cos().to(x.dtype), angles.sin().to(x.dtype)
    a, b = x.chunk(2, -1)
    return torch.cat([a * cos - b * sin, a * sin + b * cos], -1)


def norm(x: Tensor) -> Tensor:
    return functional.rms_norm(x, x.shape[-1:], eps=1e-6)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv, self.mix = nn.Linear(width, 3 * width, False), nn.Linear(width, width, False)
        self.up, self.down = nn.Linear(width, 4 * width, False), nn.Linear(4 * width, width, False)
        nn.init.zeros_(self.mix.weight)
        nn.init.zeros_(self.down.weight)

    def forward(self, x: Tensor, visible: Tensor) -> Tensor:
        q, k, v = self.qkv(norm(x)).unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        scores = (rotate(q) @ rotate(k).mT * HEAD**-0.5).masked_fill(~visible[:, None], -1e4)
        x = x + (self.mix((scores.softmax(-1).to(v.dtype) @ v).transpose(1, 2).flatten(2)))
        return x + (self.down(functional.relu(self.up(norm(x))).square()))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = nn.Parameter(0.03 * torch.randn(CAPITAL, WIDTH))
        self.bias = nn.Parameter(torch.zeros(CAPITAL))
        self.widen = nn.Linear(WIDTH, WIDTH, False)
        self.extra = nn.Parameter(0.1 * torch.randn(2, WIDTH))  # for a capital; for both sides
        self.layers = nn.ModuleList(Layer(WIDTH) for _ in range(LAYERS))
        self.narrow = nn.Linear(WIDTH, WIDTH, False)

    def forward(self, symbols: Tensor, visible: Tensor, both: Tensor) -> Tensor:
        x = self.widen(norm(functional.embedding(symbols % CAPITAL, self.words)))
        x = (
            x
            + (symbols >= CAPITAL)[..., None] * self.extra[0]
            + both[:, None, None] * self.extra[1]
        )
        for layer in self.layers:
            x = layer(x, visible)
        return self.narrow(norm(x))

    def losses(
        self, symbols: Tensor, visible: Tensor, both: Tensor, at: Tensor, meant: Tensor
    ) -> tuple[Tensor, Tensor]:
        """-ln P of each meant word, and ln of the softmax's divisor."""
        logits = functional.linear(
            self(symbols, visible, both).flatten(0, 1)[at], self.words, self.bias
        ).float()
        divisor = logits.logsumexp(-1)
        return divisor - logits.gather(1, meant[:, None])[:, 0], divisor
