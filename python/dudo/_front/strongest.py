"""The bot that a person plays when they ask for the best."""

import dudo


def known_solution(rules: dudo.Rules) -> dudo.MatchSolution | None:
    try:
        return dudo.presolved(rules)
    except dudo.NoSolutionError:
        return None


def strongest_bot(rules: dudo.Rules, given: object = None) -> str:
    """`equilibrium` leaves the cache's rough states to master, but not a given solution's."""
    if isinstance(given, dudo.MatchSolution):
        is_solved = given.playable_states == given.states.keys()
    else:
        known = known_solution(rules) if given is None else None
        is_solved = bool(known and known.playable_states)
    return "equilibrium" if is_solved else "master"
