"""The words that players use, in English, Spanish and Chinese. To accept another, add it here."""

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
        1: "one, uno, 一",
        2: "two, dos, 二, 两, 兩",
        3: "three, tres, 三",
        4: "four, cuatro, 四",
        5: "five, cinco, 五",
        6: "six, seis, 六",
        7: "seven, siete, 七",
        8: "eight, ocho, 八",
        9: "nine, nueve, 九",
        10: "ten, diez, 十",
        11: "eleven, once, 十一",
        12: "twelve, doce, 十二",
        13: "thirteen, trece, 十三",
        14: "fourteen, catorce, 十四",
        15: "fifteen, quince, 十五",
        16: "sixteen, dieciséis, dieciseis, 十六",
        17: "seventeen, diecisiete, 十七",
        18: "eighteen, dieciocho, 十八",
        19: "nineteen, diecinueve, 十九",
        20: "twenty, veinte, 二十",
    }
)
QUANTITIES = NUMBERS | _meanings({1: "a, an, un, una", 2: "a pair of, pair of, un par de"})
COUNTS = NUMBERS | _meanings({0: "zero, none, no, cero, ninguno, 零"})
# A face also takes the plural endings -s, -es and -'s.
FACES = NUMBERS | _meanings(
    {
        1: "ace, as, paco, 幺",
        2: "deuce, tonto, pato",
        3: "trey, tren",
        4: "cuadra",
        5: "quina",
        6: "sena, sexta",
    }
)
# What may stand between a quantity and a face.
TIMES = _listed("x, ×, ✕, ✖, *, -, –, —, d, of, of face, x face, × face, 个, 個")
CALLS = _meanings(
    {
        CHALLENGE: "dudo, dudos, dudoed, lo dudo, duda, liar, liars, a liar, lie, lies, mentira, "
        "mentiroso, mentirosa, bluff, bullshit, bs, call, calls, called, called it, challenge, "
        "challenges, challenged, doubt, doubts, doubted, doubt it, doubts it, doubted it, "
        "calls him, called him, calls her, called her, call it, calls it, "
        "开, 開, 开你, 開你, 开了, 開了, 不信",
        CALZA: "calza, calzas, calzo, lo calzo, exact, exacts, exactly, exacto, spot on, spot-on",
    }
)

# What may stand before a move.
SAYS = _listed(
    "bet, bets, bid, bids, call, calls, called, claim, claims, claimed, say, says, said, open, "
    "opens, opened, open with, opens with, opened with, raise, raises, raised, raise to, "
    "raises to, raised to, starts with, started with, goes, went, "
    "dice, digo, dijo, dije, apuesta, apuesto, canta, sube a, subo a, 叫, 叫了, 喊, 喊了, 说, 說"
)
# Whoever writes the record, or a message in a chat.
FIRST_PERSON = _listed("i, me, my, myself, yo, 我")
# In place of a claim.
FORGOTTEN = _listed(
    "something, forgot, forgotten, unknown, don't remember, can't remember, no recuerdo, 忘了"
)
# Moves of other rules, which `Rules` has no option for.
UNSUPPORTED = _meanings(
    {"zhai": "zhai, 斋, 齋, fei, 飞, 飛", "passing": "pass, passes, passed, paso, pasa"}
)

# The other words of a record.
SHOWS = _listed("show, shows, showed, reveal, reveals, revealed, muestra")
HAD = _listed("had, held, tenía, tenia")
HOLDS = _listed(
    "roll, rolls, rolled, has, have, got, hold, holds, hand, tiene, tengo, saca, saco, tira, "
    "摇, 搖, 摇了, 搖了, 摇到, 搖到, 有"
)
ROUND = _listed("round, ronda")
CHINESE_ROUND = _listed("局, 轮, 輪, 把, 回合")
TITLES = _listed("game, match, hand, deal, table, session, juego, partida, mano, mesa")
VERSUS = _listed("vs, vs., v, v., versus, against, contra")
DICE = _listed("die, dice, dado, dados, 个, 個, 颗, 顆, 个骰子, 個骰子, 颗骰子, 顆骰子")
LOSES = _listed(
    "lose, loses, lost, loser, pierde, pierdo, perdió, perdio, perdí, perdedor, perdedora, "
    "输, 輸, 输了, 輸了, 喝"
)
WINS = _listed("win, wins, won, winner, gana, ganó, gano, ganador, ganadora, 赢, 贏, 赢了, 贏了")
GAINS = _listed("gain, gains, gained, regains, regained, get, gets, got, recupera")
SHEDS = _listed("shed, sheds, give up, gives up, gave up, discards, discarded, descarta")
IS_OUT = _listed(
    "out, is out, am out, 'm out, are out, 're out, was out, goes out, went out, is eliminated, "
    "fuera, queda fuera, 出局"
)
COUNT_IS = _listed(
    "count, count is, count was, the count is, the count was, total, actual, there is, there are, "
    "there was, there were, hay, había, habia, 有, 共, 共有, 一共, 一共有"
)
ONLY = _listed("only, just, exactly, actually, solo, sólo")
THE_MATCH = _listed("the match, la partida")
THE_ROUND = _listed("the round, the challenge, the call, la ronda")

# Other words for the keys of a record's header.
SETTINGS = _meanings(
    {
        "rules": "rule, ruleset, variant, reglas, 规则, 規則",
        "players": "jugadores, 玩家",
        "dice": "starting dice, dice each, dice per player, dados, 骰子",
    }
)
# Settings in a player's words.
PHRASES = _meanings(
    {
        "wild: 1": "ones wild, ones are wild, 1s wild, 1s are wild, aces wild, aces are wild",
        "wild: none": "no wilds, no wild, nothing wild, ones not wild, ones are not wild",
    }
)
# What a line above the hands may be about, without setting anything.
OCCASION = _listed("date, time, when, place, where, location, venue, title, event, fecha, lugar")
# The headings of a sheet's columns.
COLUMNS = _meanings(
    {
        "round": "round, rnd, ronda, 局, 轮",
        "player": "player, name, player name, who, bidder, sender, jugador, nombre, 玩家",
        "move": "move, action, play, bid, bet, claim, call, said, event, message, what, details, "
        "jugada, apuesta, 动作, 叫点",
        "hand": "hand, roll, rolls, rolled, dice, mano, dados, 骰子",
        "quantity": "quantity, qty, how many, cantidad, 数量",
        "face": "face, value, face value, pips, cara, pinta, 点数",
        "count": "count, actual, actual count",
        "loser": "loser, perdedor",
        "outcome": "outcome, result, resultado, 结果",
    }
)
MONTHS = _listed(
    "january, february, march, april, may, june, july, august, september, october, november, "
    "december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, enero, febrero, marzo, "
    "abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre"
)
DAYS = _listed(
    "monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed, thu, fri, sat, "
    "sun, today, yesterday, lunes, martes, miércoles, jueves, viernes, sábado, domingo, hoy, ayer"
)


def any_of(*tables: Iterable[str]) -> str:
    """A pattern for one word or phrase of the tables, the longest first."""
    words = sorted({word for table in tables for word in table}, key=lambda word: -len(word))
    return f"(?:{'|'.join(map(re.escape, words))})"
