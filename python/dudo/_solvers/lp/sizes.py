"""Which rounds the LP takes on."""

from dudo._base.errors import TooLargeError
from dudo._game.round import Round
from dudo._game.sizes import in_words, num_hands, num_payoffs, num_sequences

_MOST_CLAIMS_IN_FULL = 12
_MOST_SEQUENCES = 2**23
# A high least opening leaves few sequences with any dice, but each meets every opposing hand.
_MOST_DEALS = 2**12
_BYTES_AT_LEAST = 50 * 2**20
_BYTES_PER_ENTRY = 500


def full_tree_is_small(game: Round) -> bool:
    """Whether the LP holds every history, so that `exact_value` is sure to be proved."""
    return len(game.claims) <= _MOST_CLAIMS_IN_FULL


def bytes_needed(entries: int) -> int:
    """An estimate of the whole process's memory while it solves an LP with so many entries."""
    return _BYTES_AT_LEAST + _BYTES_PER_ENTRY * entries


def within_reach(game: Round) -> bool:
    return _excess(game) is None


def _excess(game: Round) -> str | None:
    if (sequences := num_sequences(game)) > _MOST_SEQUENCES:
        return (
            f"{len(game.claims)} claims and {in_words(sequences)} sequences, and the limit is "
            f"{in_words(_MOST_SEQUENCES)}"
        )
    if (deals := num_hands(game, 0) * num_hands(game, 1)) > _MOST_DEALS:
        return f"{in_words(deals)} pairs of hands, and the limit is {in_words(_MOST_DEALS)}"
    return None


def check_size(game: Round, memory_limit: float) -> None:
    if excess := _excess(game):
        raise TooLargeError(
            f"dice {game.dice} with {game.rules.faces} faces are too many for the LP: the round "
            f'has {excess}; method="cfr" (--method cfr) solves it to within proved bounds'
        )
    needed = bytes_needed(num_payoffs(game) if full_tree_is_small(game) else 0)
    if needed > memory_limit:
        raise TooLargeError(
            f"the LP needs about {needed / 2**20:,.0f} MiB, and may take "
            f"{memory_limit / 2**20:,.0f} MiB: that is memory_limit, or a share of what the "
            "machine, ulimit or container allows; raise whichever is less, or use "
            'method="cfr" (--method cfr)'
        )
