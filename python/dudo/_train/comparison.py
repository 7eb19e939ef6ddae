"""Whether a new network may take an old one's place.

A network's file says neither what it was trained for nor how good it is, so the two are played.
"""

import dataclasses
import hashlib
import math
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dudo._base.errors import InputError
from dudo._bots import BotLike, bot
from dudo._game.match import Match
from dudo._play.simulate import simulate

_MATCHES = 2000
_STANDARD_ERRORS = 2.5  # So that a network as good as the old one nearly always replaces it.
_USUAL = (Match(5, 2, "dudo"), Match(5, 4, "perudo"))


def digest(network: bytes) -> str:
    return hashlib.sha256(network).hexdigest()[:16]


@dataclasses.dataclass(frozen=True)
class Comparison:
    """What a training was for, and the networks that it came from, with the share done of each."""

    matches: tuple[Match, ...] = ()
    opponent: BotLike | None = None
    earlier: Mapping[str, float] = dataclasses.field(default_factory=dict, hash=False)
    threads: int | None = None

    def reason_to_keep(self, path: Path, network: bytes, *, finished: bool) -> str | None:
        """Why the network in `path` must stay, if it must."""
        known = digest(path.read_bytes())
        if known == digest(network) or self.earlier.get(known, 1) < 1:
            return None
        if not finished:
            return "the training is unfinished"
        try:
            with tempfile.TemporaryDirectory(prefix="dudo-") as folder:
                Path(folder, "new").write_bytes(network)
                old, new = (bot("master", network=file) for file in (path, Path(folder, "new")))
            return self._shortfall(old, new, descends=known in self.earlier)
        except (InputError, OSError, KeyboardInterrupt) as error:
            return f"the two networks could not be compared ({str(error) or 'interrupted'})"

    def _shortfall(self, old: BotLike, new: BotLike, *, descends: bool) -> str | None:
        matches, opponent = self.matches or _USUAL, self.opponent or old
        before, after = (self._share_won(player, opponent, matches) for player in (old, new))
        where = "that this one was trained for"
        if not (_is_clearly_less(after, before) or descends):
            # The old one may be for larger games than the new one has ever seen.
            before, after = (self._share_won(player, "basic", _USUAL[:1]) for player in (old, new))
            where = "of five dice each against basic"
            if before < 0.5:
                return None
        if not _is_clearly_less(after, before):
            return None
        return f"its network wins {before:.0%} of the matches {where}, and this one {after:.0%}"

    def _share_won(self, player: BotLike, opponent: BotLike, matches: tuple[Match, ...]) -> float:
        results = (
            simulate(
                [player, *[opponent] * (match.players - 1)],
                rules=match.rules,
                dice=match.dice,
                matches=math.ceil(_MATCHES / len(matches)),
                seed=0,
                threads=self.threads,
            )
            for match in matches
        )
        return sum(result.players[0].win_rate.value for result in results) / len(matches)


def _is_clearly_less(share: float, other: float) -> bool:
    variance = (share * (1 - share) + other * (1 - other)) / _MATCHES
    return other - share > _STANDARD_ERRORS * math.sqrt(variance)
