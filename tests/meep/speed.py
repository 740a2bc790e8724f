"""Times Meep and Phasor on the benchmark's first five media, at 1920×1080 and on one core.

Run it with conda-forge's pymeep: python tests/meep/speed.py build/phasor
Lengths are in µm, and frequencies in c/µm.
"""

import json
import statistics
import subprocess
import sys
import time

import meep as mp

WIDTH, HEIGHT = 1920, 1080
CELL = 0.01
LAYER = 16 * CELL
STEPS = 16
THZ = 1 / 299.792458


def drude(plasma: float, damping: float) -> mp.Medium:
    return mp.Medium(E_susceptibilities=[mp.DrudeSusceptibility(frequency=plasma * THZ, gamma=damping * THZ, sigma=1)])


def disc(material: mp.Medium) -> list[mp.GeometricObject]:
    return [mp.Cylinder(radius=HEIGHT * CELL / 4, material=material)]


def rods() -> list[mp.GeometricObject]:
    places = [mp.Vector3(i - 13.5, j - 9.5) * 0.5 for i in range(28) for j in range(20)]
    return [mp.Cylinder(radius=0.1, center=place, material=mp.Medium(epsilon=8.9)) for place in places]


# By the benchmark's names: the background and the objects. Gold is one Drude term in both programs.
GLASS = mp.Medium(index=1.5)
SCENES = {
    "glass disc": (mp.air, disc(GLASS)),
    "in a conductor": (mp.Medium(D_conductivity=1000 * 376.73e-6), disc(GLASS)),
    "in a Drude medium": (drude(300, 5), disc(GLASS)),
    "gold disc": (mp.air, disc(drude(1700, 47))),
    "2,240 rods": (mp.air, rods()),
}


def meep_rate(scene: str, component: int) -> float:
    """In Gcell/s of visible cells, as Phasor counts them."""
    width, height = WIDTH * CELL, HEIGHT * CELL
    background, objects = SCENES[scene]
    source = mp.Source(
        mp.ContinuousSource(wavelength=0.633),
        component=component,
        center=mp.Vector3(-0.45 * width),
        size=mp.Vector3(0, height),
    )
    simulation = mp.Simulation(
        cell_size=mp.Vector3(width + 2 * LAYER, height + 2 * LAYER),
        resolution=1 / CELL,
        boundary_layers=[mp.PML(LAYER)],
        default_material=background,
        geometry=objects,
        sources=[source],
    )
    simulation.init_sim()
    probe = mp.Vector3(width / 4)
    times = []
    for _ in range(6):
        start = time.perf_counter()
        for _ in range(STEPS):
            simulation.fields.step()
            simulation.get_field_point(component, probe)
        times.append(time.perf_counter() - start)
    return 1e-9 * WIDTH * HEIGHT * STEPS / statistics.median(times[1:])


def phasor_rates(program: str) -> dict[str, float]:
    command = [program, "bench", "--json", "--only", "media", "--backend", "cpu", "--threads", "1"]
    rows = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["results"]
    return {row["name"]: row["value"] for row in rows}


def main() -> None:
    mp.verbosity(0)
    ours = phasor_rates(sys.argv[1])
    for scene in SCENES:
        for polarization, component in (("Ez", mp.Ez), ("Hz", mp.Hz)):
            name = f"{scene}, {polarization}"
            meep = meep_rate(scene, component)
            print(f"{name}: {ours[name]:.3g} Gcell/s, {ours[name] / meep:.1f} × Meep {mp.__version__} ({meep:.3g})")


if __name__ == "__main__":
    main()
