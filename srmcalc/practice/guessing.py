"""Guessing from the options alone, and how to make that useless.

What the mistakes give tends to point at the key: it is in the smaller ± pair, or in the middle. So
many sets of options are drawn up, and one is picked with odds that leave every such rule right
about one time in five.
"""

from collections.abc import Iterable

import numpy as np

_ROUNDS, _STEP = 300, 0.5
_WORTH_OF_A_MISTAKE = 0.02  # What each mistake among the options makes up for.


def fair_odds(sets: np.ndarray, texts: np.ndarray, mistakes: np.ndarray) -> np.ndarray:
    """The odds of picking each set of options, given as a row with the key first.

    `mistakes` counts the options in each set that some mistake gives. The odds minimise the
    rules' squared gaps from pure chance, by multiplicative updates.
    """
    gaps = _chances(sets, texts).T - 1 / sets.shape[1]
    log_odds, rewards = np.zeros(len(sets)), _WORTH_OF_A_MISTAKE * mistakes
    for _ in range(_ROUNDS):
        odds = np.exp(log_odds - log_odds.max())
        odds /= odds.sum()
        log_odds -= _STEP * (gaps @ (odds @ gaps) - rewards)
    return odds


def _chances(sets: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """For each rule, how likely it is to pick the key from each set."""
    relations = _relations(sets)
    distances = np.abs(sets[:, :, None] - sets[:, None, :])
    scales = [
        sets,
        np.abs(sets),
        np.strings.str_len(texts),
        np.strings.str_len(np.strings.strip(np.strings.replace(texts, ".", ""), "-0")),
        np.abs(sets - sets.mean(axis=1, keepdims=True)),
        np.sort(distances, axis=2)[:, :, 1],  # To the nearest other option.
        np.sum(relations, axis=0),
    ]
    groups = np.array([*relations, sets > 0, sets % 1 == 0, sets % 5 == 0])
    within_groups = [
        np.where(chosen, order, np.inf)
        for chosen in (groups, ~groups)
        for order in (0 * sets, np.abs(sets), -np.abs(sets))
    ]
    by_rank = _at_ranks(np.array(scales).round(9), range(sets.shape[1]))
    return np.concatenate([*by_rank, *_at_ranks(np.concatenate(within_groups), [0])])


def _at_ranks(scales: np.ndarray, ranks: Iterable[int]) -> list[np.ndarray]:
    """For each rank, scale and set, the chance that the key has that rank. Ties share it."""
    of_the_key = scales[..., :1]
    below, level = (scales < of_the_key).sum(axis=-1), (scales == of_the_key).sum(axis=-1)
    return [((below <= rank) & (rank < below + level)) / level for rank in ranks]


def _relations(sets: np.ndarray) -> list[np.ndarray]:
    """Whether each option has another that is its negative, its double, and so on."""
    one, other = sets[:, :, None], sets[:, None, :]
    is_another = ~np.eye(sets.shape[1], dtype=bool)
    partners = (-one, 2 * one, one / 2, 10 * one, one / 10, 1 - one)
    related = [np.abs(other - partner) <= np.abs(other) / 200 for partner in partners]
    with np.errstate(all="ignore"):
        related += [
            np.abs(ratio - ratio.round()) < 0.005 * (np.abs(ratio) > 1.5)
            for ratio in (one / other, other / one)
        ]
    return [(pairs & is_another).any(axis=2) for pairs in related]
