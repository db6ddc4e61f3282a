"""When decisions are made, and whose proposal goes to the shield.

A model's answer is an input: a decision puts out a numbered request and is finished on a later tick, by the
answer if it has come and by the classical planner if it is late or wrong.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.bridge import Bridge, classical_choice, decide, describe, describe_risks, look_out, weigh
from searoom.inference.contract import POLICY_FEATURES, RISK_FEATURES, Answer, Request
from searoom.picture.shore import Berth, Node
from searoom.records import Features, Rows
from searoom.rules.contact import Contact
from searoom.rules.menu import KEEP
from searoom.rules.nearest import MAX_BERTHS, MAX_SHIPS
from searoom.rules.situation import BY_CLASSICAL, BY_POLICY, BY_ROUTE

ANSWER_WAIT_S = 0.15  # a second tick at 10 Hz
SILENT_AFTER = 3  # unanswered requests in a row


def best_permitted(scores: Features, permitted: NDArray[Any]) -> int:
    return int(np.where(permitted, scores, -np.inf).argmax())


class _Asked(NamedTuple):
    number: int
    at_s: float
    serials: NDArray[np.int64]


class Watch:
    def __init__(self, bridge: Bridge, tree: Rows[Node], *, use_policy: bool) -> None:
        self.bridge = bridge
        self.near, self.berths = Contact.rows(MAX_SHIPS), Berth.rows(MAX_BERTHS)
        self.scene = (bridge, self.near, tree, self.berths)  # how every kernel's arguments begin
        self.request: Request | None = None
        self._permitted, self._standing = bridge.menu.permitted, bridge.standing
        self._use_policy = use_policy
        self._asked: _Asked | None = None
        self._answer: Answer | None = None
        self._due = False
        self._open = False  # a decision is waiting for the policy
        self._requests = 0
        self._misses = 0
        self._scores_are_due = False
        self._missed_scores = 0  # counted apart, since the risk index is asked far more often

    @property
    def models_silent(self) -> bool:
        return max(self._misses, self._missed_scores) >= SILENT_AFTER

    def take(self, answer: Answer) -> None:
        if self._asked is not None and answer.number == self._asked.number:
            self._answer = answer

    def drop_answer(self) -> None:
        self._answer = None

    def rechart(self, tree: Rows[Node]) -> None:
        self.scene = (self.bridge, self.near, tree, self.berths)

    def start_afresh(self) -> None:
        """Drop the standing order and any decision in hand."""
        standing = self._standing
        standing.on_route, standing.in_lane, standing.by, standing.cause = True, False, BY_ROUTE, 0
        self._due, self._open, self.bridge.menu.judged_at_s = True, False, -math.inf

    def keep(self, contacts: Rows[Contact], now_s: float, dt_s: float) -> tuple[bool, bool]:
        """One tick. Returns whether a mark was passed, and whether the route wants planning again."""
        passed, obstructed, due, cornered = look_out(*self.scene, contacts, now_s, dt_s)
        self.request = None
        proposal = self._read_answer(contacts)
        waited = self._asked is None or now_s - self._asked.at_s > ANSWER_WAIT_S
        if self._scores_are_due and waited:
            missed = self._missed_scores + (self._misses < SILENT_AFTER)
            self._scores_are_due, self._missed_scores = False, missed if proposal is None else 0
        if cornered:
            self.weigh(now_s)
            self._decide(None, now_s)
        elif self._open and waited:
            self._decide(proposal, now_s)
        self._due = self._due or due
        if self._due and not self._open:
            self._begin_decision(contacts, now_s)
        return passed, obstructed

    def weigh(self, now_s: float) -> bool:
        return weigh(*self.scene, now_s)

    def _begin_decision(self, contacts: Rows[Contact], now_s: float) -> None:
        has_choice, self._due = self.weigh(now_s), False
        has_traffic = bool(contacts["present"].any())
        by_policy = has_traffic and self._use_policy and not self.models_silent
        self._open = by_policy and has_choice
        if has_traffic:
            self._ask(contacts, now_s, of_policy=has_choice and self._use_policy)
        if (
            by_policy and not has_choice
        ):  # the one order that is permitted is any proposer's, but whoever gave it keeps it
            only = int(self._permitted.argmax())
            theirs = only == KEEP and self._standing.by == BY_CLASSICAL
            decide(*self.scene, only, BY_CLASSICAL if theirs else BY_POLICY, now_s)
        elif not by_policy:
            self._decide(None, now_s)

    def _ask(self, contacts: Rows[Contact], now_s: float, *, of_policy: bool) -> None:
        if self._asked is not None:
            self._miss(contacts)
        policy, risk = None, np.zeros((len(contacts), RISK_FEATURES), np.float32)
        if of_policy:
            self._scores_are_due = True
            describe(*self.scene, policy := np.empty((1, POLICY_FEATURES), np.float32))
        describe_risks(self.bridge, contacts, risk)
        self._requests += 1
        self._asked = _Asked(self._requests, now_s, contacts["serial"].copy())
        self.request = Request(self._requests, policy, risk)

    def _read_answer(self, contacts: Rows[Contact]) -> int | None:
        """Note the risks, and return the policy's proposal if there is a usable one."""
        answer, asked, self._answer = self._answer, self._asked, None
        if answer is None or asked is None:
            return None
        self._asked = None
        scores, rows = answer.scores, len(asked.serials)
        if not answer.has_sound_scores():
            scores, self._missed_scores = None, SILENT_AFTER  # a broken model, not a late one
        if not answer.has_sound_risk(rows):
            self._miss(contacts)
            return None
        self._misses = 0
        np.copyto(contacts["risk"][:rows], answer.risk, where=contacts["serial"][:rows] == asked.serials)
        return None if scores is None else best_permitted(scores, self._permitted)

    def _miss(self, contacts: Rows[Contact]) -> None:
        self._misses += 1
        if self._misses >= SILENT_AFTER:
            contacts["risk"][:] = math.nan

    def _decide(self, proposal: int | None, now_s: float) -> None:
        self._open = False
        if proposal is None:
            decide(*self.scene, classical_choice(*self.scene), BY_CLASSICAL, now_s)
        else:
            decide(*self.scene, proposal, BY_POLICY, now_s)
