"""Times Meep and Phasor on the benchmark's glass sphere, at 128³ and on one core.

Run it with conda-forge's pymeep: python tests/meep/speed_3d.py build/phasor
Lengths are in µm.
"""

import json
import statistics
import subprocess
import sys
import time

import meep as mp

SIDE = 128
CELL = 0.02
LAYER = 8 * CELL
STEPS = 8


def meep_rate() -> float:
    """In Gcell/s of visible cells, as Phasor counts them."""
    width = SIDE * CELL
    simulation = mp.Simulation(
        cell_size=mp.Vector3(1, 1, 1) * (width + 2 * LAYER),
        resolution=1 / CELL,
        boundary_layers=[mp.PML(LAYER)],
        geometry=[mp.Sphere(width / 4, material=mp.Medium(index=1.5))],
        sources=[mp.Source(mp.ContinuousSource(wavelength=0.633), component=mp.Ez, center=mp.Vector3(-0.4 * width))],
    )
    simulation.init_sim()
    times = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(STEPS):
            simulation.fields.step()
            simulation.get_field_point(mp.Ez, mp.Vector3(0.4 * width))
        times.append(time.perf_counter() - start)
    return 1e-9 * SIDE**3 * STEPS / statistics.median(times[1:])


def main() -> None:
    mp.verbosity(0)
    command = [sys.argv[1], "bench", "--json", "--only", "3d", "--backend", "cpu", "--threads", "1"]
    ours = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["results"][0]
    meep = meep_rate()
    print(f"{ours['name']}: {ours['value']:.3g} Gcell/s, {ours['value'] / meep:.1f} × Meep {mp.__version__} ({meep:.3g})")


if __name__ == "__main__":
    main()
