"""The phone model, its optimiser and its file. core/audio/speech/lw-phone-model.c runs it."""
import struct
from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from phones import N_STATES
from spectra import normalise, to_bands


class Layer(nn.Module):
    """A convolution over frequency and time, with batch norm and ReLU. Only time is padded."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: tuple[int, int],
        stride: tuple[int, int] = (1, 1),
        dilation: int = 1,
    ) -> None:
        super().__init__()
        self.conv = nn.Conv2d(
            inputs,
            outputs,
            size,
            stride,
            (0, (size[1] - 1) // 2 * dilation),
            (1, dilation),
            bias=False,
        )
        self.norm = nn.BatchNorm2d(outputs)
        self.is_residual = inputs == outputs

    def forward(self, x: Tensor) -> Tensor:
        y = functional.relu(self.norm(self.conv(x)), inplace=True)
        return x + y if self.is_residual else y


class Network(nn.Module):
    """Works at 50 steps a second after its second layer, and scores two frames at each."""

    def __init__(self, width: int, dilations: Iterable[int]) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            Layer(1, 16, (6, 3), (2, 1)),
            Layer(16, 32, (4, 4), (2, 2)),
            Layer(32, width, (14, 1)),
            *(Layer(width, width, (1, 3), dilation=dilation) for dilation in dilations)
        )
        self.head = nn.Linear(width, 2 * N_STATES)
        self.log_priors = np.zeros(N_STATES, "f4")
        self.to(memory_format=torch.channels_last)

    def forward(self, features: Tensor) -> Tensor:
        x = self.layers(features.transpose(1, 2).contiguous().unsqueeze(3).permute(0, 3, 1, 2))
        return self.head(x.permute(0, 2, 3, 1)).reshape(len(features), -1, N_STATES)

    @torch.no_grad()
    def score(self, spectra: np.ndarray, prior_weight: float) -> np.ndarray:
        """The log likelihood of each state in each frame, less that of the frame's best."""
        features = np.pad(normalise(to_bands(spectra)), ((0, len(spectra) % 2), (0, 0)))
        scores = (
            self.eval()(torch.from_numpy(features)[None])[0, :len(spectra)].numpy()
            - prior_weight * self.log_priors
        )
        return scores - scores.max(1, keepdims=True)


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. PyTorch's own needs bfloat16, which many processors lack."""

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
                x = weights.grad.lerp(momentum.lerp_(weights.grad, 0.07), 0.93).flatten(1)
                x = x / (x.norm() + 1e-7)
                for _ in range(4):
                    gram = x @ x.T
                    x = torch.addmm(
                        x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
                    )
                weights.mul_(1 - group["lr"] * group["weight_decay"]).sub_(
                    x.view(weights.shape), alpha=group["lr"]
                )


def pack_layer(weights: np.ndarray, biases: np.ndarray, geometry: tuple[int, ...]) -> bytes:
    """`weights` is indexed by output, tap in time, band and input channel."""
    n_outputs, n_taps, n_bands, n_channels = weights.shape
    rows = weights.reshape(n_outputs, -1)
    scales = np.maximum(np.abs(rows).max(1), 1e-9) / 127
    return (
        struct.pack("<8I", n_outputs, n_channels, n_taps, n_bands, *geometry)
        + scales.astype("<f4").tobytes()
        + biases.astype("<f4").tobytes()
        + np.rint(rows / scales[:, None]).astype("i1").tobytes()
    )


@torch.no_grad()
def pack_network(network: Network, prior_weight: float) -> bytes:
    """The layout is in README.md. Normalisation and priors are folded into the weights."""
    data = struct.pack("<I", len(network.layers) + 1)
    for layer in network.layers:
        gains = layer.norm.weight / (layer.norm.running_var + layer.norm.eps).sqrt()
        data += pack_layer(
            (layer.conv.weight * gains.view(-1, 1, 1, 1)).permute(0, 3, 2, 1).numpy(),
            (layer.norm.bias - gains * layer.norm.running_mean).numpy(),
            (*layer.conv.stride, layer.conv.dilation[1], layer.is_residual),
        )

    spare = -N_STATES % 8  # so that the outputs fill whole vectors
    weights = np.pad(
        network.head.weight.numpy().reshape(2, N_STATES, -1), ((0, 0), (0, spare), (0, 0))
    )
    biases = np.pad(
        network.head.bias.numpy().reshape(2, N_STATES) - prior_weight * network.log_priors,
        ((0, 0), (0, spare)),
    )
    return data + pack_layer(
        weights.reshape(biases.size, 1, 1, -1), biases.flatten(), (1, 1, 1, False)
    )
