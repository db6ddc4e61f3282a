"""One model as a folder: a file for each engine, a manifest that proves them whole and right, and a card."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from searoom.config.boat import Engine
from searoom.errors import InputError, read_limited
from searoom.inference.contract import KINDS, RISK, Kind
from searoom.inference.engines import Network, open_network
from searoom.records import Features

MANIFEST, CARD = "manifest.json", "CARD.md"
FORMAT = 1
MANIFEST_LIMIT_MB, MODEL_LIMIT_MB = 2, 50
# The mean error, over the span of the golden outputs. int8 rounds differently on each engine and processor.
GOLDEN_TOLERANCE = 0.03

Table = Annotated[list[list[float]], msgspec.Meta(min_length=2)]
_COPY_AGAIN = "Copy the bundle again."


class _Format(msgspec.Struct):
    format: int


class Manifest(_Format):
    kind: Literal["policy", "risk"]
    feature_version: int
    sha256: Annotated[dict[Engine, str], msgspec.Meta(min_length=1)]
    golden_inputs: Table
    golden_outputs: Table


def file_name(engine: Engine) -> str:
    return f"model.{engine}"


def one_by_one(network: Network, rows: Features) -> Features:
    return np.concatenate([network(row[None]) for row in rows])


def first_answers(
    path: Path, engine: Engine, model: bytes, kind: Kind, rows: Features, providers: Sequence[str] = ()
) -> tuple[Network, Features]:
    """Load a model, and refuse it unless it answers in the form that its kind must."""
    try:
        network = open_network(engine, model, providers)
        outputs = np.asarray(one_by_one(network, rows), np.float32)
        together = np.asarray(network(rows), np.float32) if kind.batched else outputs
    except InputError:
        raise
    except Exception as error:  # the engines' errors share no narrower base
        form = f"{'any number of rows' if kind.batched else 'one row'} of {kind.inputs} floats"
        cause = " ".join(str(error).split())[:200]
        raise InputError(
            f"{path}: does not run as a {kind.name} model. Export it as one file that takes {form}. ({cause})"
        ) from None
    if outputs.shape != (len(rows), kind.outputs) or not np.isfinite(outputs).all():
        raise InputError(f"{path}: a {kind.name} model must give a row of {kind.outputs} finite floats for each row.")
    if together.shape != outputs.shape or not agrees(together, outputs):
        raise InputError(f"{path}: its answer for a row depends on the other rows. Check how it was exported.")
    if kind is RISK and not 0.0 <= outputs.min() <= outputs.max() <= 1.0:
        raise InputError(f"{path}: a risk model must give probabilities. End it with a sigmoid.")
    return network, outputs


def agrees(outputs: Features, golden: Features) -> bool:
    return bool(np.abs(outputs - golden).mean() <= GOLDEN_TOLERANCE * np.ptp(golden))


class Bundle:
    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / MANIFEST
        text = read_limited(path, MANIFEST_LIMIT_MB).removeprefix(b"\xef\xbb\xbf")
        try:
            if (found := msgspec.json.decode(text, type=_Format).format) != FORMAT:
                raise InputError(f"{path}: its format is {found}, and this Searoom reads {FORMAT}. Upgrade Searoom.")
            manifest = self.manifest = msgspec.json.decode(text, type=Manifest)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise InputError(f"{path}: damaged: {error}. {_COPY_AGAIN}") from None
        kind = self.kind = KINDS[manifest.kind]
        if manifest.feature_version != kind.feature_version:
            raise InputError(
                f"{path}: feature_version is {manifest.feature_version}, and this Searoom gives its {kind.name} model "
                f"version {kind.feature_version}. Train it again with this Searoom."
            )
        inputs, outputs = manifest.golden_inputs, manifest.golden_outputs
        widths = {len(row) for row in inputs}, {len(row) for row in outputs}
        if len(inputs) != len(outputs) or widths != ({kind.inputs}, {kind.outputs}):
            raise InputError(f"{path}: its golden rows are not those of a {kind.name} model. {_COPY_AGAIN}")
        self.golden_inputs, self.golden_outputs = np.array(inputs, np.float32), np.array(outputs, np.float32)

    @property
    def engines(self) -> list[Engine]:
        return list(self.manifest.sha256)

    def read(self, engine: Engine) -> bytes:
        path = self.folder / file_name(engine)
        if engine not in self.engines:
            raise InputError(f'{self.folder}: has no {path.name}. Set helm.engine = "{self.engines[0]}", or pack one.')
        model = read_limited(path, MODEL_LIMIT_MB)
        if hashlib.sha256(model).hexdigest() != self.manifest.sha256[engine]:
            raise InputError(f"{path}: damaged: its hash is not the manifest's. {_COPY_AGAIN}")
        return model

    def open(self, engine: Engine, providers: Sequence[str] = ()) -> Network:
        """The model, once it has given the golden outputs on this computer."""
        path = self.folder / file_name(engine)
        network, outputs = first_answers(path, engine, self.read(engine), self.kind, self.golden_inputs, providers)
        if not agrees(outputs, self.golden_outputs):
            raise InputError(
                f"{path}: does not give its manifest's golden outputs here. Try another helm.engine, or pack it again."
            )
        return network


def write_bundle(folder: Path, kind: Kind, models: Mapping[Engine, bytes], golden: tuple[Features, Features]) -> None:
    """The manifest goes last, so that a folder with one is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    for engine, model in models.items():
        (folder / file_name(engine)).write_bytes(model)
    inputs, outputs = ([[float(str(value)) for value in row] for row in table] for table in golden)  # as float32
    hashes = {engine: hashlib.sha256(model).hexdigest() for engine, model in models.items()}
    manifest = msgspec.convert(
        {
            "format": FORMAT,
            "kind": kind.name,
            "feature_version": kind.feature_version,
            "sha256": hashes,
            "golden_inputs": inputs,
            "golden_outputs": outputs,
        },
        Manifest,
    )
    (folder / MANIFEST).write_bytes(msgspec.json.encode(manifest) + b"\n")
