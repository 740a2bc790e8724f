"""Computes, with Meep, the power in each three-dimensional scene here over that without its object, into NAME.csv.

The tests read those files and do not need Meep. To make them again, run this with conda-forge's pymeep.
Lengths are in µm, and frequencies in c/µm.
"""

import math
from pathlib import Path

import meep as mp

FREQUENCIES = 7
RESOLUTION = 30


def power_behind_spheres(geometry: list[mp.GeometricObject]) -> list[float]:
    side = mp.Vector3(0, 1, 1)
    simulation = mp.Simulation(
        cell_size=side + mp.Vector3(7),
        boundary_layers=[mp.PML(1.5, direction=mp.X)],
        k_point=mp.Vector3(),
        symmetries=[mp.Mirror(mp.Y), mp.Mirror(mp.Z, phase=-1)],
        geometry=geometry,
        sources=[mp.Source(mp.GaussianSource(0.35, fwidth=0.4), component=mp.Ez, center=mp.Vector3(-1.8), size=side)],
        resolution=RESOLUTION,
    )
    flux = simulation.add_flux(0.35, 0.3, FREQUENCIES, mp.FluxRegion(center=mp.Vector3(1.2), size=side))
    simulation.run(until_after_sources=60)
    return list(mp.get_fluxes(flux))


def power_from_dipole(geometry: list[mp.GeometricObject]) -> list[float]:
    simulation = mp.Simulation(
        cell_size=mp.Vector3(3, 3, 3),
        boundary_layers=[mp.PML(0.6)],
        symmetries=[mp.Mirror(mp.Z, phase=-1)],
        geometry=geometry,
        sources=[mp.Source(mp.GaussianSource(0.7, fwidth=0.6), component=mp.Ez, center=mp.Vector3(-0.5))],
        resolution=RESOLUTION,
    )
    plane = mp.FluxRegion(center=mp.Vector3(0.7), size=mp.Vector3(0, 1.2, 1.2))
    flux = simulation.add_flux(0.7, 0.4, FREQUENCIES, plane)
    simulation.run(until_after_sources=25)
    return list(mp.get_fluxes(flux))


def main() -> None:
    mp.verbosity(0)
    along = mp.Vector3(math.cos(math.radians(25)), math.sin(math.radians(25)))
    brick = mp.Block(
        size=mp.Vector3(0.5, 0.8, 0.6),
        center=mp.Vector3(0.1, 0.1),
        e1=along,
        e2=mp.Vector3(-along.y, along.x),
        material=mp.Medium(epsilon=3),
    )
    sphere = mp.Sphere(0.35, material=mp.Medium(epsilon=5))
    for name, power, shape in (("spheres", power_behind_spheres, sphere), ("brick", power_from_dipole, brick)):
        shares = [a / b for a, b in zip(power([shape]), power([]), strict=True)]
        heading = f"share of the power without the object (Meep {mp.__version__}; {RESOLUTION} cells/um)\n"
        Path(__file__).with_name(f"{name}.csv").write_text(heading + "".join(f"{x:.6f}\n" for x in shares))


if __name__ == "__main__":
    main()
