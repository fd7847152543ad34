import statistics


def percentile(values, share):
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def megabytes(processes):
    """Proportional, so that shared libraries count once."""
    return sum(getattr(info := process.memory_full_info(), "pss", info.rss) for process in processes) / 2**20


def verdict(met):
    return "met" if met else "MISSED"


def processor_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)
