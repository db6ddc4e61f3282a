"""`searoom init`."""

import sys
from argparse import Namespace
from importlib import resources

from searoom.errors import InputError
from searoom.presets import PRESETS


def run(options: Namespace) -> int:
    template = resources.files("searoom_tools").joinpath("boat.template.toml").read_text("utf-8")
    try:
        with options.output.open("x", encoding="utf-8") as file:
            file.write(template.format(preset=options.vessel, **PRESETS[options.vessel]))
    except FileExistsError:
        raise InputError(f"{options.output}: it exists already. Move it, or name another with -o.") from None
    print(
        f"Wrote {options.output}. Set its ports and route, then: searoom run {options.output}",
        file=sys.stderr,
    )
    return 0
