import argparse
import secrets
import sys

from deploy.launch.supervisor import LaunchError
from tests.cluster.drill import fixed, long
from tests.cluster.drill.sites import MODES
from tests.support.cluster import running_cluster


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options():
    parser = argparse.ArgumentParser(prog="make drill")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--short", action="store_true", help="one deal a match, and each fault once")
    length.add_argument("--long", action="store_true", help="random faults, embedded and in a cluster")
    parser.add_argument(
        "--without-sweeper", action="store_true", help="switches off one protection, so it should fail"
    )
    group = parser.add_argument_group("with --long")
    group.add_argument("--faults", type=positive, default=1000, help="in all (default: %(default)s)")
    group.add_argument("--mode", choices=MODES, help="only this one; otherwise each takes half")
    group.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="draws the same faults again"
    )
    group.add_argument(
        "--minutes", type=positive, default=120, help="then it stops, audits and fails (default: %(default)s)"
    )
    return parser.parse_args()


def passes(options):
    environment = {"PUSHTABLE_LADDER": "on"}
    patience = 240 if options.short else 600
    if options.without_sweeper:
        environment["DJANGO_SETTINGS_MODULE"] = f"{__package__}.without_sweeper"
        patience = 60
    if options.long:
        modes = [options.mode] if options.mode else list(MODES)
        return long.drill(modes, options.faults, options.seed, options.minutes, patience, environment)
    with running_cluster(pooled=True, **environment) as cluster:
        if options.short:
            return fixed.drill(cluster, deals=[1], rounds=1, patience=patience)
        return fixed.drill(cluster, deals=[1, 2, 3, 4, 5], rounds=3, patience=patience)


try:
    sys.exit(0 if passes(parse_options()) else 1)
except LaunchError as error:
    sys.exit(str(error))
