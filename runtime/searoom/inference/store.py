"""A folder of bundles, and which of them are in use.

`searoom train` writes `policy` and `risk`. Each install adds `001-risk`, `002-policy` and so on, and the last of a kind
is in use. Installing and rolling back are each one rename, so a power cut leaves the old state or the new.
"""

import os
import re
import shutil
import tempfile
from importlib import resources
from pathlib import Path

from searoom.config.boat import Helm
from searoom.errors import InputError
from searoom.inference.bundle import CARD, MANIFEST, Bundle, file_name
from searoom.inference.contract import KINDS, Kind

SHIPPED = Path(str(resources.files("searoom_models")))
WITHDRAWN = ".withdrawn"

_NAME = re.compile(rf"(?:(?P<number>\d+)-)?(?P<kind>{'|'.join(KINDS)})(?P<withdrawn>{re.escape(WITHDRAWN)})?")


def _number(name: re.Match[str]) -> int:
    return int(name["number"] or 0)


def _names(store: Path) -> list[re.Match[str]]:
    """The oldest first."""
    try:
        entries = [entry.name for entry in store.iterdir() if not entry.name.startswith((".", "lost+found"))]
    except OSError as error:
        raise InputError(f"{store}: {error.strerror}. Give a folder of model bundles.") from None
    names = sorted(filter(None, map(_NAME.fullmatch, entries)), key=_number)
    if MANIFEST in entries:
        raise InputError(f"{store}: is one bundle. Give the folder that holds it as policy or risk, or install it.")
    for entry in entries:
        if not _NAME.fullmatch(entry) and (store / entry / MANIFEST).exists():
            raise InputError(f"{store / entry}: would be passed over. Name it policy or risk, or move it away.")
    if entries and not names:
        raise InputError(f"{store}: holds no model bundle. Give a folder that `searoom train` wrote, or an empty one.")
    return names


def _stack(store: str | Path | None, kind: Kind) -> list[Path]:
    """The bundle in use is last."""
    names = _names(Path(store)) if store else []
    kept = [name[0] for name in names if name["kind"] == kind.name and not name["withdrawn"]]
    return [SHIPPED / kind.name, *(Path(store or "") / name for name in kept)]


def _bundle_of(folder: Path, kind: Kind) -> Bundle:
    if (bundle := Bundle(folder)).kind is not kind:
        raise InputError(f"{folder}: is a {bundle.kind.name} model. Rename it.")
    return bundle


def in_use(store: str | Path | None, kind: Kind) -> Bundle:
    return _bundle_of(_stack(store, kind)[-1], kind)


def bundles_at(folder: Path) -> list[Path]:
    """The folder itself, or the ones that are in use in it."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Give a bundle; `searoom model pack` makes one from a model file.")
    if not any(folder.glob(f"*/{MANIFEST}")):
        return [folder]
    return [last for kind in KINDS.values() for last in _stack(folder, kind)[1:][-1:]] or [folder]


def check(bundle: Bundle, helm: Helm) -> None:
    """On every engine that it is for, and above all on the one that the boat uses."""
    for engine in dict.fromkeys((helm.engine, *bundle.engines)):
        bundle.open(engine, helm.providers)


def install(bundle: Bundle, store: Path, helm: Helm) -> Path:
    """The copy is checked."""
    store.mkdir(parents=True, exist_ok=True)
    number = max(map(_number, _names(store)), default=0) + 1
    with tempfile.TemporaryDirectory(prefix=".installing-", dir=store) as scratch:
        (copy := Path(scratch, bundle.kind.name)).mkdir()
        for name in (
            MANIFEST,
            CARD,
            *map(file_name, bundle.engines),
            *(plot.name for plot in bundle.folder.glob("*.svg")),
        ):
            if (bundle.folder / name).is_file():
                _sync(shutil.copyfile(bundle.folder / name, copy / name))
        _sync(copy)
        check(Bundle(copy), helm)
        installed = copy.rename(store / f"{number:03d}-{bundle.kind.name}")
    _sync(store)
    return installed


def roll_back(store: Path, kind: Kind | None, helm: Helm) -> Bundle:
    """Withdraw the last install, of that kind if one is given. It is kept. Returns the bundle that is then in use."""
    names = _names(store) if store.exists() else []
    installs = [name for name in names if name["number"] and not name["withdrawn"]]
    if not (installs := [name for name in installs if kind is None or name["kind"] == kind.name]):
        raise InputError(
            f"{store}: no {kind.name + ' ' if kind else ''}model is installed, so none can be rolled back."
        )
    kind = KINDS[installs[-1]["kind"]]
    *_, earlier, last = _stack(store, kind)
    try:
        (bundle := _bundle_of(earlier, kind)).open(helm.engine)
    except InputError as error:
        further = f" Or move {earlier} away, to go back further." * (earlier.parent == store)
        raise InputError(f"{error}{further}") from None
    last.rename(last.with_name(last.name + WITHDRAWN))
    _sync(store)
    return bundle


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
