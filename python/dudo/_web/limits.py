"""The server's limits. docs/web.md states them."""

REQUEST_BYTES = 65_536
OPEN_MATCHES = 20
DUEL_MATCHES = 1_000_000
DUEL_SECONDS = 600
KEPT_DUELS = 20
NAME_LETTERS = 40
DUEL_SEED = 2**53 - 1  # JavaScript's numbers hold no more.
SEARCH_SECONDS = 10
MATCHES_SEARCHED_FOR_MISTAKES = 3
