"""Which of several instruments to believe for one quantity. Exactly one is, at any time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

FRESH_S = 2.5
RETURN_S = 5.0  # how long a better source must talk again before it is gone back to
DISPUTE_S = 5.0  # how long two must differ before it is an alarm
_SAME_EPOCH_S = 0.5
_OVERDUE = 1.3  # of a source's own interval


class Source(NamedTuple):
    """The lower its grade the better the kind of instrument. Then the order of ports counts, then who spoke first."""

    grade: int
    port_rank: int
    port: str
    talker: bytes

    def __str__(self) -> str:
        return f"{self.talker.decode()} on {self.port}" if self.port else self.talker.decode()


@dataclass(slots=True)
class _Voice(Generic[T]):
    source: Source
    rank: tuple[int, int, int]
    value: T
    heard_s: float
    changed_s: float
    vigil: Callable[[T, float], bool] | None
    interval_s: float = FRESH_S
    talking_since_s: float = -math.inf
    agreed_s: float = math.inf  # when it last agreed with the chosen one
    frozen: bool = False

    def hear(self, value: T, now_s: float) -> None:
        gap_s = now_s - self.heard_s
        if gap_s > FRESH_S or (self.frozen and now_s - self.changed_s > FRESH_S):
            self.talking_since_s = now_s
        if value != self.value:
            self.changed_s, self.frozen = now_s, False
        self.value, self.heard_s, self.interval_s = value, now_s, max(min(gap_s, FRESH_S), 0.8 * self.interval_s)


class Choice(Generic[T]):
    """`believe` is told each value that counts and whether its source is new, and may refuse it.

    `vigil` makes, for each source, a function that sees all its values and says when it has frozen.
    """

    def __init__(
        self,
        believe: Callable[[T, bool], bool] | None = None,
        differ: Callable[[T, T], bool] | None = None,
        vigil: Callable[[], Callable[[T, float], bool]] | None = None,
    ) -> None:
        self.value: T | None = None
        self.at_s = -math.inf
        self.source: Source | None = None
        self._believe, self._differ, self._vigil = believe, differ, vigil
        self._voices: dict[Source, _Voice[T]] = {}
        self._chosen: _Voice[T] | None = None
        self._dissenter: _Voice[T] | None = None
        self._dissent_until_s = -math.inf
        self._unsettled = False  # the dissenter was the chosen one, and went quiet in the dispute

    def offer(self, value: T, source: Source, now_s: float) -> None:
        voice = self._voices.get(source)
        # RMC, GGA, GLL and VTG each repeat one measurement, which a filter must count once.
        repeats = voice is not None and value == voice.value and now_s - voice.heard_s < _SAME_EPOCH_S
        if voice is None:
            rank = (source.grade, source.port_rank, len(self._voices))
            voice = self._voices[source] = _Voice(source, rank, value, now_s, now_s, self._vigil and self._vigil())
        elif not repeats:
            if voice is not self._chosen and self._differ is not None and self._differ(value, voice.value):
                voice.talking_since_s = now_s  # it must agree with itself
            voice.hear(value, now_s)
        is_new = voice is not self._chosen
        if voice.vigil is not None and voice.vigil(value, now_s):
            voice.frozen, self.at_s = True, self.at_s if is_new else min(self.at_s, voice.changed_s)
        if repeats or voice.frozen or (is_new and not self._takes_over(voice, now_s)):
            return
        if is_new:
            self._hand_over(voice, now_s)
        if self._believe is None or self._believe(value, is_new):
            self.value, self.at_s = value, now_s
        else:
            voice.talking_since_s = now_s

    def fresh(self, now_s: float) -> T | None:
        return self.value if now_s - self.at_s <= FRESH_S else None

    def has_heard(self, source: Source) -> bool:
        return source in self._voices

    def is_frozen(self, source: Source) -> bool:
        return source in self._voices and self._voices[source].frozen

    def dissenter(self, now_s: float) -> Source | None:
        """A source that goes on disagreeing with the chosen one, or that did until it went quiet and was replaced."""
        dissents = self._unsettled or now_s <= self._dissent_until_s
        return self._dissenter.source if self._dissenter and dissents else None

    def _hand_over(self, voice: _Voice[T], now_s: float) -> None:
        if voice is self._dissenter:
            self._unsettled = now_s <= self._dissent_until_s + FRESH_S
            self._dissenter, self._dissent_until_s = self._chosen, -math.inf
        self._chosen, self.source, voice.agreed_s = voice, voice.source, math.inf

    def _takes_over(self, voice: _Voice[T], now_s: float) -> bool:
        chosen, quiet_s = self._chosen, now_s - self.at_s
        if chosen is None or quiet_s > FRESH_S:
            return True
        if voice.rank < chosen.rank and now_s - voice.talking_since_s >= RETURN_S:
            return True
        if voice is self._dissenter and self._unsettled:
            self._note_dissent(voice, now_s)
        if self._differ is None or not self._differ(voice.value, chosen.value):
            voice.agreed_s = now_s
            return quiet_s > max(_OVERDUE * chosen.interval_s, _SAME_EPOCH_S)  # since it agrees, nothing is at stake
        voice.agreed_s = min(voice.agreed_s, now_s)
        if now_s - voice.agreed_s >= DISPUTE_S:
            self._note_dissent(voice, now_s)
        return False

    def _note_dissent(self, voice: _Voice[T], now_s: float) -> None:
        self._dissenter, self._dissent_until_s, self._unsettled = voice, now_s + FRESH_S, False
