"""Blackjack for one, with claims that find a wrong payout.

cardcheck check examples/python/blackjack.py
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import NamedTuple

BET = 10
PIPS = {"A": 1, **{str(pips): pips for pips in range(2, 11)}, "J": 10, "Q": 10, "K": 10}


class Card(NamedTuple):
    rank: str
    suit: str


@dataclass
class Table:
    deck: list[Card]
    hand: list[Card]
    dealer: list[Card]
    net: int | None = None


def total(cards: list[Card]) -> int:
    hard = sum(PIPS[card.rank] for card in cards)
    return hard + 10 if hard <= 11 and any(card.rank == "A" for card in cards) else hard


def payout(hand: list[Card], dealer: list[Card]) -> int:
    own, dealers = total(hand), total(dealer)
    if own > 21:
        return -BET
    # The bug: a natural should also beat a dealer's 21 of three cards, and the dealer's should beat ours.
    if own == dealers:
        return 0
    if own == 21 and len(hand) == 2:
        return BET * 3 // 2
    return BET if dealers > 21 or own > dealers else -BET


def setup() -> Table:
    deck = [Card(rank, suit) for suit in ("clubs", "diamonds", "hearts", "spades") for rank in PIPS]
    random.shuffle(deck)
    return Table(deck[4:], hand=deck[:2], dealer=deck[2:4])


def moves(table: Table) -> list[str]:
    return ["stand", "hit"] if total(table.hand) < 21 else ["stand"]


def apply(table: Table, move: str) -> Table:
    if move == "hit":
        table.hand.append(table.deck.pop())
    while move == "stand" and total(table.dealer) < 17:
        table.dealer.append(table.deck.pop())
    if move == "stand" or total(table.hand) > 21:
        table.net = payout(table.hand, table.dealer)
    return table


def is_over(table: Table) -> bool:
    return table.net is not None


def zones(table: Table) -> dict[str, list[Card]]:
    return {"hand": table.hand, "dealer": table.dealer, "deck": table.deck}


def label(card: Card) -> str:
    return card.rank + card.suit[0].upper()


def _totals(table: Table) -> object:
    hands = (table.hand, table.dealer)
    return [{"rule": "blackjack.total", "cards": cards, "total": total(cards)} for cards in hands]


def _payout(table: Table) -> object:
    claim = {"rule": "blackjack.payout", "cards": table.hand, "dealer": table.dealer, "bet": BET}
    return {**claim, "net": table.net} if is_over(table) else None


invariants = {"hands are counted right": _totals, "the bet is settled right": _payout}
