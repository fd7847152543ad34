import contextlib
import statistics

import psutil


def percentile(values, share):
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def megabytes(processes):
    """Proportional, so that shared libraries count once."""
    return sum(getattr(info := process.memory_full_info(), "pss", info.rss) for process in processes) / 2**20


def verdict(met):
    return "met" if met else "MISSED"


def processor_seconds(processes):
    """A process that has ended is counted in its parent's figure."""
    seconds = 0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
