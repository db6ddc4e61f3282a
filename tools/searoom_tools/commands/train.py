"""`searoom train`."""

from argparse import Namespace
from importlib.util import find_spec

from searoom.errors import InputError
from searoom.inference import POLICY_FEATURES, RISK_FEATURES, Models
from searoom_hil.cluster import on_every_core
from searoom_tools.progress import with_progress
from searoom_tools.training.lessons import joined, learn_from

LEAST_EPISODES = 20
SEED_STRIDE = 10**6


def run(options: Namespace) -> int:
    if not all(map(find_spec, ("torch", "onnx", "onnxscript"))):
        raise InputError('training needs more packages. In a checkout, run: pip install ".[train]"')
    if options.episodes < LEAST_EPISODES:
        raise InputError(f"--episodes: too few to learn from. Give {LEAST_EPISODES} or more.")
    options.output.mkdir(parents=True, exist_ok=True)
    held_out = max(options.episodes // 10, LEAST_EPISODES // 2)
    numbers = range(options.seed * SEED_STRIDE, options.seed * SEED_STRIDE + options.episodes + held_out)
    passages = list(with_progress(on_every_core(learn_from, numbers), len(numbers), "passages"))
    lessons, unseen = joined(passages[: options.episodes]), joined(passages[options.episodes :])

    import torch

    from searoom_tools.training.card import CARD, measure
    from searoom_tools.training.export import export_int8
    from searoom_tools.training.fit import fit_policy, fit_risk

    torch.manual_seed(options.seed)
    policy, risk = fit_policy(lessons), fit_risk(lessons)
    policy_path, risk_path = options.output / "policy.onnx", options.output / "risk.onnx"
    export_int8(policy, POLICY_FEATURES, policy_path)
    export_int8(risk, RISK_FEATURES, risk_path)
    card = CARD.format(
        command=f"searoom train --episodes {options.episodes} --seed {options.seed}",
        episodes=options.episodes,
        held_out=held_out,
        decisions=len(lessons.choices),
        sightings=len(lessons.came_close),
        policy_kb=policy_path.stat().st_size // 1000,
        risk_kb=risk_path.stat().st_size // 1000,
        **measure(Models(str(options.output)), policy, unseen),
    )
    (options.output / "CARD.md").write_text(card, encoding="utf-8")
    print(card)
    return 0
