"""The server's limits. docs/playing/browser.md states them."""

REQUEST_BYTES = 65_536
OPEN_MATCHES = 20
DUEL_MATCHES = 1_000_000
DUEL_SECONDS = 600
KEPT_DUELS = 20
NAME_LETTERS = 40
DUEL_SEED = 2**53 - 1  # JavaScript's numbers hold no more.
SEARCH_SECONDS = 10
MATCHES_SEARCHED_FOR_MISTAKES = 3
GUEST_REQUESTS = 200  # In each period of GUEST_SECONDS, and as many for a stranger's address.
GUEST_SECONDS = 10
GUEST_ANALYSES = 3  # The hints and reviews that one guest may be waiting for.
SCREENS_A_SEAT = 4
SECRET_DAYS = 30
CALZA_SECONDS = 4  # For which a bot leaves friends the chance to call calza out of turn.
AWAY_SECONDS = 60  # After which guests may act for a host who has left.
