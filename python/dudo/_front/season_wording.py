"""The sentences about many matches that the terminal and the browser share."""

from dudo import Cost, SeasonReview


def evidence(moves: int, matches: int) -> str:
    return f"{_moves(moves)} in {matches} match{'es' * (matches != 1)}"


def standings(season: SeasonReview) -> list[str]:
    """All that the intervals say of who plays better than whom."""
    beaten: dict[str, list[str]] = {}
    for better, worse in season.clearly_better:
        beaten.setdefault(better, []).append(worse)
    lines = [f"{name} gave up clearly less than {_listed(rest)}." for name, rest in beaten.items()]
    players = len(season.players)
    if len(season.clearly_better) < players * (players - 1) // 2:
        lines.append(f"These matches cannot tell any {'other ' * bool(lines)}two players apart.")
    return lines


def cost(cost: Cost) -> str:
    return f"{cost.kind.capitalize()}: {100 * cost.given_up:.1f} points in {_moves(cost.moves)}"


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
