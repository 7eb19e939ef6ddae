"""A record's rounds, played one after another, each in its likeliest reading."""

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence

from dudo._base.errors import IllegalMoveError
from dudo._game.rules import Rules
from dudo._records.deals import Deal
from dudo._records.faults import Fault, Unsaid
from dudo._records.grammar import Grammar
from dudo._records.header import Header
from dudo._records.memory import unknown_dice
from dudo._records.outcomes import Outcome
from dudo._records.readings import Clues
from dudo._records.referee import Referee
from dudo._records.rounds import ToldRound
from dudo._records.starts import SoFar, Start, Starter
from dudo._records.transcript import RecordedRound, Transcript, place_of

_WORK_OF_A_PASS, _WORK_OF_A_ROUND = 20, 5  # In moves.


class Playback:
    """One pass over a record under these rules. `work` counts the tables and moves that it took."""

    def __init__(
        self, told: Sequence[ToldRound], header: Header, rules: Rules, grammar: Grammar
    ) -> None:
        self.work = _WORK_OF_A_PASS
        self.places: dict[int, str] = {}  # By the number of the line that leads there.
        self._told, self._header, self._rules, self._names = told, header, rules, grammar.names
        self._starter = Starter(header, rules, grammar)
        self._rounds: list[RecordedRound] = []
        self._last: Referee | None = None
        self._clues = Clues(told, header, grammar.names)

    def faults(self) -> Iterator[Fault]:
        """Play the rounds, and give each fault as it is found."""
        for told, following in itertools.pairwise([*self._told, ToldRound()]):
            has_begun = bool(told.rolls or told.moves or told.outcome or told.unread)
            if (last := self._last) is None:
                yield from self._round(told, following)
            elif has_begun or told.afresh_from is not None:
                yield from self._end_without_a_call(last, told)
                if self._is_over(last, told):
                    yield from self._after_the_end(last, told)
                else:
                    yield from self._round(told, following)
            elif told is self._told[-1]:
                yield from self._finish(last, told)

    def transcript(self) -> Transcript:
        """The record, once `faults` has run out."""
        assert self._last is not None
        heard = {} if self._last.winner is None else {"winner": self._names[self._last.winner]}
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
        readings = [self._played(each, next_sizes) for each in told.readings()]
        before = self._rounds[-1] if self._rounds else None
        played = self._clues.likeliest(readings, before, next_sizes)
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
        self.work += (
            _WORK_OF_A_ROUND
            + len(told.moves)
            + len(played.outcome.tables if played.outcome else ())
        )
        return played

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
        self._last, number = played, len(self._rounds)
        told = played.told
        self.places |= {line.number: place_of(number) for line, _ in told.headings}
        for dealt in (told.sizes, told.rolls):
            self.places |= {line.number: place_of(number, hand=said.seat) for line, said in dealt}
        for move, (line, _) in enumerate(told.moves, 1):
            self.places[line.number] = place_of(number, move=move)

    def _note_outcome(self, outcome: Outcome | None) -> None:
        """That of the last round, where its hands do not show it."""
        if outcome and not (last := self._rounds[-1]).skipped and unknown_dice(last.hands):
            self._rounds[-1] = dataclasses.replace(
                last, count=outcome.count, dice_change=outcome.dice_change
            )

    def _end_without_a_call(self, last: Referee, following: ToldRound) -> list[Fault]:
        if last.told.has_ended or last.outcome:
            return []
        found = len(last.faults)
        last.stop_short(following.lines[0])
        self._rounds[-1] = last.recorded()
        return last.faults[found:]

    def _is_over(self, last: Referee, following: ToldRound) -> bool:
        """Hands with fewer dice than before show that the table played on, whatever the count."""
        if last.winner is not None:
            return True
        if not (last.is_whole and last.outcome) or last.outcome.narrow(lambda end: not end.over):
            return False
        dice = self._deal(following).dice
        plays_on = dice and following.rolls and sum(dice) < sum(map(len, last.hands))
        return not plays_on or self._rounds[-1].skipped is not None

    def _after_the_end(self, last: Referee, told: ToldRound) -> list[Fault]:
        self._note_outcome(last.outcome)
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
