"""Argument types for the commands of every app."""

import argparse
from collections.abc import Callable


def number_from(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isdecimal() and len(text) < 10 and lowest <= int(text) <= highest:
            return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {lowest} to {highest}")

    return parse


port_number = number_from(1, 65535)
