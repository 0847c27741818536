"""Cards as they are sent: by their labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from numbers import Number

from .data import listed
from .errors import UsageError
from .member import Member


class Cards:
    def __init__(self, members: Mapping[str, Member]) -> None:
        self.label = members["label"].function if "label" in members else None
        self.is_token = members.get("isToken")

    def are_just(self, pile: object, labels: Sequence[object]) -> bool:
        """A quick test for cards that are strings, which spares labelling a zone that has not changed."""
        if self.label or self.is_token or type(pile) is not list:
            return False
        return (not pile or type(pile[0]) is str) and pile == labels

    def pile(self, member: str, cards: object, keeper: object) -> Sequence[object]:
        """A new list, of labels and of tokens."""
        pile = cards.copy() if type(cards) is list else listed(member, cards, keeper)
        if not self.is_token:
            return self.labels(pile)
        return [
            {"label": label, "token": True} if card is not None and self.is_token(card) else label
            for card, label in zip(pile, self.labels(pile))
        ]

    def labels(self, cards: Sequence[object]) -> Sequence[object]:
        # A hole in a zone is the engine's fault, which cardcheck reports as a card from nowhere.
        label = self.label
        return own_labels([None if card is None else label(card) for card in cards] if label else cards)

    def labels_if_cards(self, items: Sequence[object]) -> Sequence[object] | None:
        """An engine may shuffle other things than cards, such as seats, or names to make cards from."""
        for labels_of in (self.labels, own_labels):
            with suppress(Exception):
                labels = labels_of(items)
                return None if None in labels else labels
        return None


def own_labels(cards: Sequence[object]) -> Sequence[object]:
    if set(map(type, cards)) <= {str}:
        return cards
    return [None if card is None else own_label(card) for card in cards]


def own_label(card: object) -> str:
    if isinstance(card, Enum):
        return card.name
    if isinstance(card, (str, Number)):
        return str(card)
    if isinstance(card, tuple):
        return "-".join(map(own_label, card))
    raise UsageError(f"cards such as {card!r} are objects: add label(card) to the game to name them")
