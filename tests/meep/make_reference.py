"""Computes, with Meep, the transmission of each scene in this folder, and writes NAME.csv beside it.

The tests read those files and do not need Meep. To make them again, run this with conda-forge's pymeep.
Lengths are in µm, and frequencies in c/µm.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import meep as mp
from meep.materials import Au

FREQUENCIES = 7


@dataclass(frozen=True)
class Scene:
    name: str
    size: mp.Vector3
    layer: float
    resolution: int
    periodic: bool
    component: int
    shape: mp.GeometricObject
    source_x: float
    line_x: float
    line_length: float
    band: tuple[float, float]
    duration: float


def power(scene: Scene, geometry: list[mp.GeometricObject]) -> list[float]:
    centre = sum(scene.band) / 2
    width = scene.band[1] - scene.band[0]
    source = mp.Source(
        mp.GaussianSource(centre, fwidth=1.5 * width),
        component=scene.component,
        center=mp.Vector3(scene.source_x),
        size=mp.Vector3(0, scene.size.y if scene.periodic else 0),
    )
    simulation = mp.Simulation(
        cell_size=scene.size + mp.Vector3(2, 0 if scene.periodic else 2) * scene.layer,
        boundary_layers=[mp.PML(scene.layer, direction=mp.X if scene.periodic else mp.ALL)],
        k_point=mp.Vector3() if scene.periodic else False,
        geometry=geometry,
        sources=[source],
        resolution=scene.resolution,
    )
    line = mp.FluxRegion(center=mp.Vector3(scene.line_x), size=mp.Vector3(0, scene.line_length))
    flux = simulation.add_flux(centre, width, FREQUENCIES, line)
    simulation.run(until_after_sources=scene.duration)
    return list(mp.get_fluxes(flux))


def scenes() -> list[Scene]:
    along = mp.Vector3(math.cos(math.radians(25)), math.sin(math.radians(25)))
    block = mp.Block(
        size=mp.Vector3(1, 1.6, mp.inf),
        center=mp.Vector3(0, 0.2),
        e1=along,
        e2=mp.Vector3(-along.y, along.x),
        material=mp.Medium(epsilon=4),
    )
    rod = mp.Cylinder(0.3, material=mp.Medium(epsilon=6))
    wire = mp.Cylinder(0.04, material=Au)
    return [
        Scene("rods", mp.Vector3(4, 1), 2, 80, True, mp.Ez, rod, -1.8, 1.5, 1, (0.2, 0.5), 200),
        Scene("block", mp.Vector3(5, 4), 1, 50, False, mp.Hz, block, -1.5, 1.81, 2, (0.4, 0.8), 100),
        Scene("gold", mp.Vector3(0.8, 0.3), 0.2, 600, True, mp.Ez, wire, -0.35, 0.3, 0.3, (1.2, 2.4), 12),
    ]


def main() -> None:
    mp.verbosity(0)
    for scene in scenes():
        shares = [a / b for a, b in zip(power(scene, [scene.shape]), power(scene, []), strict=True)]
        heading = f"transmission (Meep {mp.__version__}; {scene.resolution} cells/um)\n"
        Path(__file__).with_name(f"{scene.name}.csv").write_text(heading + "".join(f"{x:.6f}\n" for x in shares))


if __name__ == "__main__":
    main()
