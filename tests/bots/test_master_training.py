"""Training, uncompiled and at its smallest."""

import numpy as np
import pytest

from bots.tuning.master import selfplay
from bots.tuning.master.layers import Layers, pull, score
from bots.tuning.master.training import networks_of, train
from engine.players.master.network import FIELDS, POINTS_A_UNIT, read_networks, write_networks

SITUATION = [3, 0, 40]
OPTIONS = [[level] * (FIELDS[0] - len(SITUATION)) for level in (0, 7, 99)]


@pytest.fixture(scope="module")
def layers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selfplay, "CONTRACTS", selfplay.CONTRACTS[:1])
        [(learned, decided)] = train(lessons=1, matches=1)
    assert decided > 10
    return learned


def test_the_saved_networks_score_as_the_trained_ones_do(layers):
    saved = read_networks(write_networks(networks_of(layers)))[0]
    trained = score(layers, 0, SITUATION, OPTIONS).scores * POINTS_A_UNIT
    assert np.ptp(trained) > 1
    assert saved.scores(SITUATION, OPTIONS) == pytest.approx(trained, abs=0.3)


@pytest.mark.parametrize("part", Layers._fields)
def test_a_small_step_along_the_gradient_raises_a_score_as_much_as_it_should(layers, part):
    before = score(layers, 0, SITUATION, OPTIONS)
    slopes = Layers(*map(np.zeros_like, layers))
    pull(layers, slopes, before, np.array([0, 1.0, 0]), 1.0)
    slope = getattr(slopes, part)
    stepped = layers._replace(**{part: getattr(layers, part) + slope * 1e-4 / (slope**2).sum()})
    assert score(stepped, 0, SITUATION, OPTIONS).scores[1] - before.scores[1] == pytest.approx(1e-4, rel=0.05)
