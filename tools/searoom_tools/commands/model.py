"""`searoom model`."""

from argparse import Namespace
from pathlib import Path

from searoom.config.boat import DEFAULT_CONFIG, Helm, installed_models, load_config
from searoom.errors import InputError
from searoom.inference import store
from searoom.inference.bundle import Bundle
from searoom.inference.contract import KINDS
from searoom_tools.packing import pack

NEXT_START = "A service that is running takes it up when it next starts."


def run(options: Namespace) -> int:
    if options.action == "pack":
        pack(KINDS[options.kind], options.models, options.output)
        print(f"Packed {options.output}")
        return 0
    path = options.config or DEFAULT_CONFIG
    if options.action == "check":
        return _check(options.bundle, load_config(path).helm if options.config or path.exists() else None)
    helm = load_config(path).helm
    folder = Path(helm.models or installed_models(path))
    if options.action == "install":
        bundles = list(map(Bundle, store.bundles_at(options.bundle)))
        for bundle in bundles:  # all of them, or none
            store.check(bundle, helm)
        for bundle in bundles:
            print(f"Installed the {bundle.kind.name} model as {store.install(bundle, folder, helm)}")
    else:
        bundle = store.roll_back(folder, KINDS.get(options.kind), helm)
        print(f"Went back to the {bundle.kind.name} model in {bundle.folder}")
    print(NEXT_START)
    return 0


def _check(given: Path | None, helm: Helm | None) -> int:
    folders, good = store.bundles_at(given) if given else None, True
    for wanted in folders or KINDS.values():
        try:
            bundle = Bundle(wanted) if isinstance(wanted, Path) else store.in_use(helm.models if helm else None, wanted)
            store.check(bundle, helm or Helm(engine=bundle.engines[0]))
            print(f"ok      {bundle.folder}: a {bundle.kind.name} model, right on {' and '.join(bundle.engines)}")
        except InputError as error:
            print(f"FAILED  {error}")
            good = False
    return 0 if good else 1
