"""Prints MPB's band edges for tests/newcomer/media_test.cpp. Run it with conda-forge's pymeep."""

import math

import meep as mp
from meep import mpb

SQUARE = mp.Lattice(size=mp.Vector3(1, 1))
HEXAGONAL = mp.Lattice(size=mp.Vector3(1, 1), basis1=mp.Vector3(1), basis2=mp.Vector3(0.5, math.sqrt(3) / 2))


def main() -> None:
    mp.verbosity(0)
    for name, lattice, corner in (("square", SQUARE, (0.5, 0.5)), ("hexagonal", HEXAGONAL, (1 / 3, -1 / 3))):
        for polarization, parity in (("Ez", mp.ODD_Z), ("Hz", mp.EVEN_Z)):
            solver = mpb.ModeSolver(
                num_bands=2,
                k_points=[mp.Vector3(0.5), mp.Vector3(*corner)],
                geometry=[mp.Cylinder(0.2, material=mp.Medium(epsilon=12))],
                geometry_lattice=lattice,
                resolution=128,
            )
            solver.run_parity(parity, True)
            print("edges", name, polarization, ", ".join(f"{each:.5f}" for each in solver.all_freqs.flatten()))


if __name__ == "__main__":
    main()
