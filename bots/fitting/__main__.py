import argparse
import json
from pathlib import Path

from bots.fitting.examples import examples_from
from bots.fitting.fit import fit
from bots.fitting.sparring import MATCHES, sparring_records
from engine.evaluation.forecast import FITTED

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bots.fitting", description="Fits the evaluation.")
    parser.add_argument("--matches", type=int, default=MATCHES, help=f"default: {MATCHES}")
    parser.add_argument("--passes", type=int, default=10, help="through their positions (default: 10)")
    parser.add_argument(
        "--records", type=Path, metavar="FILE", help="keeps the matches, to save playing again"
    )
    parser.add_argument("--output", type=Path, default=FITTED)
    options = parser.parse_args()
    fitted = fit(examples_from(sparring_records(options.matches, options.records)), options.passes)
    options.output.write_text(json.dumps(fitted, separators=(",", ":")) + "\n", encoding="utf-8")
