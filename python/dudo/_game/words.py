"""The words that players use, in English and Spanish. To accept another word, add it here."""

import re
from collections.abc import Iterable
from typing import TypeVar

from dudo._game.claim import CALZA, CHALLENGE

T = TypeVar("T")


def _listed(words: str) -> list[str]:
    return words.split(", ")


def _meanings(rows: dict[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in rows.items() for word in _listed(words)}


NUMBERS = _meanings(
    {
        1: "one, uno",
        2: "two, dos",
        3: "three, tres",
        4: "four, cuatro",
        5: "five, cinco",
        6: "six, seis",
        7: "seven, siete",
        8: "eight, ocho",
        9: "nine, nueve",
        10: "ten, diez",
        11: "eleven, once",
        12: "twelve, doce",
        13: "thirteen, trece",
        14: "fourteen, catorce",
        15: "fifteen, quince",
        16: "sixteen, dieciséis, dieciseis",
        17: "seventeen, diecisiete",
        18: "eighteen, dieciocho",
        19: "nineteen, diecinueve",
        20: "twenty, veinte",
    }
)
QUANTITIES = NUMBERS | _meanings({1: "a, an, un, una", 2: "a pair of, pair of, un par de"})
COUNTS = NUMBERS | _meanings({0: "zero, none, cero, ninguno"})
# A face also takes the plural endings -s, -es and -'s.
FACES = NUMBERS | _meanings(
    {
        1: "ace, as, paco",
        2: "deuce, tonto, pato",
        3: "trey, tren",
        4: "cuadra",
        5: "quina",
        6: "sena, sexta",
    }
)
CALLS = _meanings(
    {
        CHALLENGE: "dudo, dudos, dudoed, lo dudo, duda, liar, liars, a liar, lie, lies, mentira, "
        "mentiroso, mentirosa, bluff, bullshit, call, calls, called, challenge, challenges, "
        "challenged, doubt, doubts, doubted, doubt it, doubts it, doubted it",
        CALZA: "calza, calzas, calzo, lo calzo, exact, exacts, exactly, exacto, spot on, spot-on",
    }
)

# What may stand before a move.
SAYS = _listed(
    "bet, bets, bid, bids, call, calls, called, claim, claims, claimed, say, says, said, open, "
    "opens, opened, opens with, opened with, raise, raises, raised, raise to, raises to, "
    "raised to, dice, digo, apuesta, apuesto, canta, sube a, subo a"
)

# The other words of a record.
HOLDS = _listed("roll, rolls, rolled, has, had, holds, hand, tiene, saca, tira")
ROUND = _listed("round, ronda")
TITLES = _listed("game, match, hand, deal, table, session, juego, partida, mano, mesa")
VERSUS = _listed("vs, vs., v, v., versus, against, contra")
DICE = _listed("die, dice, dado, dados")
LOSES = _listed("lose, loses, lost, loser, pierde, perdió, perdio, perdedor, perdedora")
WINS = _listed("win, wins, won, winner, gana, ganó, gano, ganador, ganadora")
GAINS = _listed("gain, gains, gained, regains, regained, gets, got, recupera")
SHEDS = _listed("sheds, shed, gives up, gave up, discards, discarded, descarta")
IS_OUT = _listed("out, is out, goes out, went out, is eliminated, fuera, queda fuera")
COUNT_IS = _listed("count, the count is, total, there is, there are, there was, there were, hay")
THE_MATCH = _listed("the match, la partida")
THE_ROUND = _listed("the round, the challenge, the call, la ronda")


def any_of(*tables: Iterable[str]) -> str:
    """A pattern for one word or phrase of the tables, the longest first."""
    words = sorted({word for table in tables for word in table}, key=lambda word: -len(word))
    return f"(?:{'|'.join(map(re.escape, words))})"
