"""Hands as text."""

from dudo._game.round import Round


def hand_labels(game: Round, player: int) -> list[str]:
    """Such as "[1 3 3]". Without the brackets a spreadsheet would see a number or a date."""
    return [f"[{' '.join(map(str, hand))}]" for hand in game.hands(player).tolist()]
