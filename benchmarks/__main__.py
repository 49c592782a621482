"""python -m benchmarks NAME [--option N ...]. docs/performance.md says what each one measures."""

import argparse
import inspect
import resource

from benchmarks import distance, hall, pages, quick, ratings, rush, solver, table, visit

BENCHMARKS = {
    "moves": rush.moves,
    "crowd": rush.crowd,
    "visit": visit.visit,
    "distance": distance.distance,
    "reconnect": rush.reconnect,
    "rooms": rush.rooms,
    "event": hall.event,
    "soak": rush.soak,
    "pages": pages.pages,
    "midnight": pages.midnight,
    "quick": quick.quick,
    "ratings": ratings.ratings,
    "solver": solver.solver,
    "table": table.table,
}

parser = argparse.ArgumentParser(description=__doc__)
names = parser.add_subparsers(dest="name")
for name, benchmark in BENCHMARKS.items():
    options = names.add_parser(name, help=benchmark.__doc__)
    for option in inspect.signature(benchmark).parameters.values():
        options.add_argument(f"--{option.name}", type=type(option.default), default=option.default)

arguments = vars(parser.parse_args())
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
for name in [chosen] if (chosen := arguments.pop("name")) else ["moves", "crowd"]:
    print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
    BENCHMARKS[name](**arguments)
