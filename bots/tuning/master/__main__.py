import argparse
import time
from pathlib import Path

from bots.tuning.master.compiling import compile_practice
from bots.tuning.master.training import MATCHES_A_LESSON, networks_of, train
from engine.players.master.network import WEIGHTS, write_networks

LESSONS = 4000
REPORT_EVERY = 100


def tune(lessons: int, output: Path) -> None:
    """Trains from nothing, and saves as it goes."""
    compile_practice()
    for lesson, (layers, decided) in enumerate(train(lessons), 1):
        if lesson % REPORT_EVERY == 0 or lesson in (1, lessons):
            pace = decided / MATCHES_A_LESSON
            print(f"Lesson {lesson}: {pace:.0f} decisions a match, {time.process_time():.0f} s", flush=True)
            output.write_bytes(write_networks(networks_of(layers)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m bots.tuning.master", description="Learns the master's weights."
    )
    parser.add_argument("--lessons", type=int, default=LESSONS, help=f"of {MATCHES_A_LESSON} matches each")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    tune(**vars(parser.parse_args()))
