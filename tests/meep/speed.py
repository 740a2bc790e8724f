"""Times Meep and Phasor on the benchmark's wave scene at 1920×1080, each on one core.

Run it with conda-forge's pymeep: python tests/meep/speed.py build/phasor
Lengths are in µm.
"""

import json
import statistics
import subprocess
import sys
import time

import meep as mp

WIDTH, HEIGHT = 1920, 1080
CELL = 0.025
LAYER = 16 * CELL
STEPS = 96
ROUNDS = 7


def meep_rate(component: int) -> float:
    """In Gcell/s of visible cells, as Phasor counts them."""
    width, height = WIDTH * CELL, HEIGHT * CELL
    simulation = mp.Simulation(
        cell_size=mp.Vector3(width + 2 * LAYER, height + 2 * LAYER),
        resolution=1 / CELL,
        Courant=0.7,
        boundary_layers=[mp.PML(LAYER)],
        geometry=[mp.Cylinder(radius=height / 4, material=mp.Medium(index=1.5))],
        sources=[
            mp.Source(
                mp.ContinuousSource(wavelength=0.75),
                component=component,
                center=mp.Vector3(-0.45 * width),
                size=mp.Vector3(0, height),
            )
        ],
    )
    simulation.init_sim()
    probe = mp.Vector3(width / 4)
    times = []
    for _ in range(4):
        start = time.perf_counter()
        for _ in range(STEPS):
            simulation.fields.step()
            simulation.get_field_point(component, probe)
        times.append(time.perf_counter() - start)
    return 1e-9 * WIDTH * HEIGHT * STEPS / statistics.median(times[1:])


def phasor_rates(program: str) -> list[float]:
    command = [program, "bench", "--json", "--only", "waves", "--backend", "cpu", "--threads", "1"]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["results"]
    return [row["value"] for row in rows]


def main() -> None:
    mp.verbosity(0)
    # They take turns, so that a busy machine slows both.
    rounds = [[*phasor_rates(sys.argv[1]), meep_rate(mp.Ez), meep_rate(mp.Hz)] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*rounds)]
    for name, ours, meep in zip(("Ez", "Hz"), rates[:2], rates[2:]):
        print(f"waves {WIDTH}x{HEIGHT} {name}: {ours:.3g} Gcell/s, {ours / meep:.1f} × Meep {mp.__version__} ({meep:.3g})")


if __name__ == "__main__":
    main()
