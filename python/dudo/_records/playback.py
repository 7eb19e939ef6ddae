"""A record's rounds, played one after another, each in its likeliest reading."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from dudo._base.errors import IllegalMoveError
from dudo._game.rules import Rules
from dudo._records.deals import Deal
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import Grammar
from dudo._records.header import Header
from dudo._records.memory import UNKNOWN, unknown_dice
from dudo._records.outcomes import Outcome
from dudo._records.referee import Referee
from dudo._records.rounds import ToldRound
from dudo._records.starts import SoFar, Start, Starter
from dudo._records.transcript import RecordedRound, Transcript, place_of


class Playback:
    """One pass over a record under these rules. `work` counts the tables and moves that it took."""

    def __init__(
        self, told: Sequence[ToldRound], header: Header, rules: Rules, grammar: Grammar
    ) -> None:
        self.work = 20
        self.places: dict[int, str] = {}  # By the number of the line that leads there.
        self._told, self._header, self._rules, self._names = told, header, rules, grammar.names
        self._starter = Starter(header, rules, grammar)
        self._rounds: list[RecordedRound] = []
        self._last: Referee | None = None
        self._winner: int | None = None
        hands = [roll for each in told for _, roll in each.rolls if roll.or_move is None]
        self._hands_have_verbs = bool(hands) and all(roll.verb for roll in hands)
        self._claims_are_bare = any(each.has_bare_claim for each in told)

    def faults(self) -> Iterator[Fault]:
        """Play the rounds, and give each fault as it is found."""
        for told, following in itertools.pairwise([*self._told, ToldRound()]):
            has_begun = bool(told.rolls or told.moves or told.outcome or told.unread)
            has_begun |= told.afresh_from is not None
            if self._last is None:
                yield from self._round(told, following)
            elif has_begun:
                yield from self._end_the_last_round(told)
                yield from (
                    self._after_the_end(told) if self._is_over() else self._round(told, following)
                )
            elif told is self._told[-1]:
                yield from self._finish(self._last, told)

    def transcript(self) -> Transcript:
        """The record, once `faults` has run out."""
        assert self._last is not None
        heard = {} if self._winner is None else {"winner": self._names[self._winner]}
        return Transcript(
            match=self._last.start.match,
            names=tuple(self._names),
            seed=self._header.seed,
            rounds=tuple(self._rounds),
            had_palifico=self._starter.had_palifico,
            notes=heard | self._header.notes,
        )

    def _round(self, told: ToldRound, following: ToldRound) -> list[Fault]:
        clear = [(line, roll) for line, roll in following.rolls if roll.or_move is None]
        next_sizes = self._deal(dataclasses.replace(following, rolls=clear)).sizes
        if following.afresh_from is not None:
            next_sizes = {}
        played = self._likeliest(
            [self._played(each, next_sizes) for each in told.readings()], next_sizes
        )
        self._judge_misfits(played, next_sizes)
        is_dealt = told.rolls or told.sizes or told.unread or self._header.seed is not None
        if not (is_dealt or any(unknown_dice(each.hands) for each in self._rounds)):
            error = Unsaid(
                "the round has no hands: write each like 'Ann: rolls 1 3 3 5 6', with ? for a die "
                "that is not remembered"
            )
            if not told.lines:
                raise error
            played.faults.append(Fault(told.lines[0], error))
        self._keep(played)
        return played.faults

    def _deal(self, told: ToldRound) -> Deal:
        return Deal(told, self._names, self._rules.faces)

    def _start(self, told: ToldRound, deal: Deal, next_sizes: Mapping[int, int]) -> Start:
        if (last := self._last) is None:
            return self._starter.first(told, deal, next_sizes)
        so_far = SoFar(
            last.start.match, self._rounds, last.outcome, last.is_whole, self._was_faulty
        )
        return self._starter.next(told, deal, so_far)

    @property
    def _was_faulty(self) -> bool:
        """Whether a fault of the last round explains any doubt about its outcome."""
        return self._last is not None and bool(self._last.faults) and not self._last.is_whole

    def _played(self, told: ToldRound, next_sizes: Mapping[int, int]) -> Referee:
        deal = self._deal(told)
        start = self._start(told, deal, next_sizes)
        if told.unread and deal.dice is None and not self._header.dice and self._last is None:
            start.faults.clear()  # The line that could not be read may be the missing hand.
        played = Referee(told, deal, start, len(self._rounds) + 1, self._header.seed)
        self.work += 5 + len(told.moves) + len(played.outcome.tables if played.outcome else ())
        return played

    def _likeliest(self, readings: list[Referee], next_sizes: Mapping[int, int]) -> Referee:
        """Where `Bob: 3 4` may be a hand or a claim, each clue in turn rules some readings out."""
        for clue in self._clues(next_sizes):
            if len(readings) > 1:
                best = min(map(clue, readings))
                readings = [each for each in readings if clue(each) == best]
        played = readings[0]
        if readings[1:] and not played.faults:
            line, roll = [said for said in played.told.rolls if said[1].or_move][-1]
            name = self._names[roll.seat]
            ways = f"'{name}: rolls 3 4' or '{name}: 3x4'"
            error = f"this could be a hand or a claim: write it like {ways}"
            played.faults.append(Fault(line, Unsaid(error)))
        return played

    def _clues(self, next_sizes: Mapping[int, int]) -> Iterator[Callable[[Referee], int]]:
        """From the surest on. Each is lower for a likelier reading."""

        def bare_hands(played: Referee, *, known: bool = True) -> int:
            rolls = (roll for _, roll in played.told.rolls if roll.or_move)
            return sum(("?" not in roll.faces) == known for roll in rolls)

        def starts_late(played: Referee) -> int:
            full = played.start.match.dice
            return self._last is None and any(
                roll.or_move
                and played.deal.sizes.get(roll.seat, full[roll.seat]) != full[roll.seat]
                for _, roll in played.told.rolls
            )

        from_memory = bool(self._rounds) and unknown_dice(self._rounds[-1].hands) > 0
        has_dice = bool(self._header.dice)
        if has_dice and self._hands_have_verbs and self._claims_are_bare:
            yield lambda played: starts_late(played) or not played.told.rolls
        yield lambda played: not played.told.rolls and self._header.seed is None and not from_memory
        yield lambda played: len(played.faults) + len(played.start.misfits)
        yield lambda played: played.outcome is not None and not played.outcome.fits(next_sizes)
        if has_dice:
            yield starts_late
        yield lambda played: -bare_hands(played, known=False)
        if self._claims_are_bare and (self._hands_have_verbs or from_memory):
            yield bare_hands
        elif not (self._claims_are_bare or self._hands_have_verbs):
            yield lambda played: -bare_hands(played)
        yield starts_late
        if not from_memory:
            yield lambda played: any(UNKNOWN in hand for hand in played.hands)

    def _judge_misfits(self, played: Referee, next_sizes: Mapping[int, int]) -> None:
        """Hands that do not follow from the round before may be mistyped, or a slip at the table.

        It was a slip if the next round goes on from them, or else if at most one die was given up.
        """
        if self._was_faulty or not played.start.misfits:
            return
        if next_sizes and next_sizes != played.deal.sizes:
            is_a_slip = played.outcome is not None and played.outcome.fits(next_sizes)
        else:
            before = self._rounds[-1].hands
            drops = [len(before[seat]) - size for seat, size in played.deal.sizes.items()]
            is_a_slip = min(drops) == 0 and sum(drops) <= 1
        for misfit in played.start.misfits:
            played.faults.append(dataclasses.replace(misfit, spoils=not is_a_slip))

    def _keep(self, played: Referee) -> None:
        self._note_outcome(played.start.before)
        self._rounds.append(played.recorded())
        self._last, self._winner, number = played, played.winner, len(self._rounds)
        told = played.told
        self.places |= {line.number: place_of(number) for line, _ in told.headings}
        for dealt in (told.sizes, told.rolls):
            self.places |= {line.number: place_of(number, hand=said.seat) for line, said in dealt}
        for move, (line, _) in enumerate(told.moves, 1):
            self.places[line.number] = place_of(number, move=move)

    def _note_outcome(self, outcome: Outcome | None) -> None:
        """That of the last round, where its hands do not show it."""
        if outcome and not (last := self._rounds[-1]).skipped and unknown_dice(last.hands):
            known = {"count": outcome.count, "dice_change": outcome.dice_change}
            self._rounds[-1] = dataclasses.replace(last, **known)  # type: ignore[arg-type]

    def _end_the_last_round(self, following: ToldRound) -> list[Fault]:
        assert self._last is not None
        if self._last.told.has_ended or self._last.outcome:
            return []
        found = len(self._last.faults)
        self._last.stop_short(following.lines[0])
        self._rounds[-1] = self._last.recorded()
        return self._last.faults[found:]

    def _is_over(self) -> bool:
        assert self._last is not None
        outcome = self._last.outcome
        if self._winner is not None:
            return True
        return self._last.is_whole and bool(
            outcome and not outcome.narrow(lambda table: not table.over)
        )

    def _after_the_end(self, told: ToldRound) -> list[Fault]:
        assert self._last is not None
        self._note_outcome(self._last.outcome)
        error = IllegalMoveError("the match is already over: give each match a record of its own")
        fault = Fault(told.lines[0], error)
        is_the_first = self._rounds[-1].skipped is None
        self._rounds.append(
            RecordedRound(((),) * len(self._names), 0, False, (), skipped=str(fault))
        )
        return [fault] * is_the_first

    def _finish(self, last: Referee, after: ToldRound) -> list[Fault]:
        """Settle the last call. With a seed, the round after it has been rolled."""
        if last.outcome is None or self._rounds[-1].skipped:
            return []
        self.places |= {line.number: place_of(len(self._rounds) + 1) for line, _ in after.headings}
        left_open = last.outcome.settle(None)
        self._note_outcome(last.outcome)
        table = last.outcome.tables[0]
        if table.seed == self._header.seed and not table.over:
            self._rounds.append(RecordedRound(table.hands, table.opener, table.palifico, ()))
        return [left_open] if left_open else []
