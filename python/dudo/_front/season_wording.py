"""The sentences about many matches that the terminal and the browser share."""


def evidence(moves: int, matches: int) -> str:
    return f"{moves:,} move{'s' * (moves != 1)} in {matches} match{'es' * (matches != 1)}"
