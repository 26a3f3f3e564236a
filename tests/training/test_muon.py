from copy import deepcopy

import torch
from torch import nn

from trainers.briefing.muon import MuonWithAdamW


def step(model, optimizer):
    loss = (model(torch.arange(48)) - torch.linspace(-1, 1, 48)[:, None]).square().mean()
    loss.backward()
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def test_every_weight_learns_and_a_resumed_optimizer_takes_the_same_steps():
    torch.manual_seed(0)
    model = nn.Sequential(nn.Embedding(48, 32), nn.Linear(32, 40), nn.Tanh(), nn.Linear(40, 1))
    before, optimizer = deepcopy(model), MuonWithAdamW(model, 0.01, 0.0, 1.0)
    losses = [step(model, optimizer) for _ in range(30)]
    assert losses[-1] < losses[0] / 10
    assert not any(map(torch.equal, model.parameters(), before.parameters()))

    twin = deepcopy(model)
    resumed = MuonWithAdamW(twin, 0.01, 0.0, 1.0)
    resumed.load_state_dict(deepcopy(optimizer.state_dict()))
    assert [step(twin, resumed) for _ in range(3)] == [step(model, optimizer) for _ in range(3)]
