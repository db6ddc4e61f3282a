"""The policy and the risk index that a boat's settings choose."""

from searoom.config.boat import Helm
from searoom.inference.contract import POLICY, RISK, Answer, Request
from searoom.inference.store import in_use


class Models:
    def __init__(self, helm: Helm) -> None:
        self.policy, self._risk = (
            in_use(helm.models, kind).open(helm.engine, helm.providers) for kind in (POLICY, RISK)
        )

    def answer(self, request: Request) -> Answer:
        scores = None if request.policy is None else self.policy(request.policy)[0]
        return Answer(request.number, scores, self._risk(request.risk)[:, 0])
