"""The long drill's faults. Each touches only what this drill started, and raises Missed if it hit nothing."""

import contextlib
import itertools
import random
import signal
import threading
import time

import psutil

from tests.support.server import is_alive, wait_for

PLAYING = "'play_series', 'play_spare_series', 'play_bot_match'"
SCORING = "'score_match', 'score_series', 'advance_event', 'fit_ratings'"
AIMING_SECONDS = 2


class Missed(Exception):
    """There was nothing to hit just then, so it does not count as a fault."""


def _aim(find, every=0.02):
    try:
        return wait_for(find, timeout=AIMING_SECONDS, every=every)
    except AssertionError:
        raise Missed from None


def _awake(processes):
    """One that an earlier fault has frozen is left to sleep its time out."""
    awake = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.status() not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE):
                awake.append(process)
    return awake


def _any(site, command, chance):
    return chance.choice(_aim(lambda: _awake(site.processes(command))))


def _thaw(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.resume()


def _freeze(processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.suspend()


@contextlib.contextmanager
def _frozen(*processes):
    processes = _awake(processes)
    try:
        _freeze(processes)
        yield
    finally:
        _thaw(processes)


def _catch_worker(site, kinds):
    """A worker that is frozen with such a job in hand."""
    query = f"SELECT worker FROM games_job WHERE status = 'running' AND kind IN ({kinds})"
    workers = _awake(site.processes("worker"))

    def busy():
        pids = {int(worker.rpartition(":")[2]) for (worker,) in site.sql(query)}
        return [worker for worker in workers if worker.pid in pids and is_alive(worker)]

    def catch():
        for worker in busy():
            _freeze([worker])
            if worker in busy():
                return worker
            _thaw([worker])
        return None

    return _aim(catch)


def kill_a_web_process(site, chance):
    site.kill(_any(site, "web", chance))


def kill_any_worker(site, chance):
    site.kill(_any(site, "worker", chance))


def kill_a_worker_in_mid_match(site, chance):
    site.kill(_catch_worker(site, PLAYING))


def kill_a_worker_in_mid_scoring(site, chance):
    site.kill(_catch_worker(site, SCORING))


def freeze_a_web_process(site, chance):
    with _frozen(_any(site, "web", chance)):
        time.sleep(chance.uniform(0.2, 1))


def freeze_a_worker(site, chance):
    with _frozen(_any(site, "worker", chance)):
        time.sleep(chance.uniform(0.2, 1))


def freeze_a_worker_past_its_lease(site, chance):
    """It wakes, some faults later, to find that its job is another's."""
    worker = _catch_worker(site, chance.choice([PLAYING, SCORING]))
    threading.Timer(20, _thaw, [[worker]]).start()


def lose_queued_tasks(site, chance):
    """Queues are mostly empty, so the workers are held until one is not."""
    with _frozen(*site.processes("worker")):
        _aim(site.lose_messages)


def deliver_tasks_twice(site, chance):
    """The latest jobs that were done are run again, and every job that is not done is sent twice more."""
    latest = "SELECT id FROM games_job WHERE status = 'done' ORDER BY id DESC LIMIT 10"
    site.sql(f"UPDATE games_job SET status = 'queued', attempts = 0 WHERE id IN ({latest})")
    jobs = site.sql("SELECT id, kind, queue FROM games_job WHERE status IN ('queued', 'running')")
    if not jobs:
        raise Missed
    with site.sender() as sender:
        for job, kind, queue in jobs * 2:
            sender.send_task(kind, args=[job], queue=queue, ignore_result=True)


def kill_everything(site, chance):
    site.up.kill()
    site.up.start()


def kill_up_alone(site, chance):
    """As when its window is closed. Its processes must go with it."""
    processes = site.up.processes()
    site.up.process.kill()
    site.up.process.wait()
    wait_for(lambda: not any(map(is_alive, processes)), "the processes of a killed `up` to end")
    site.up.start()


def press_ctrl_c_and_start_again(site, chance):
    site.up.stop()
    site.up.start()


def put_the_laptop_to_sleep(site, chance):
    """For longer than the silence that stops the clocks."""
    with _frozen(*site.up.processes()):
        time.sleep(chance.uniform(2.5, 4))


def hold_the_write_lock(site, chance):
    with site.database() as holder:
        holder.execute("BEGIN IMMEDIATE")
        time.sleep(chance.uniform(0.3, 1))


def empty_the_queued_files(site, chance):
    """As a power cut can leave them."""
    with _frozen(*site.processes("worker")):
        for message in _aim(site.messages):
            message.write_bytes(b"")


def restart_redis_empty(site, chance):
    site.cluster.supervisor.children["redis"].kill()
    site.cluster.redis.start(site.cluster.supervisor)


def freeze_redis(site, chance):
    """Sometimes for longer than its clients wait."""
    with _frozen(psutil.Process(site.cluster.supervisor.children["redis"].process.pid)):
        time.sleep(chance.uniform(0.2, 2.5))


def cut_redis_connections(site, chance):
    with site.redis() as client:
        if not client.client_kill_filter(_type=chance.choice(["normal", "pubsub"]), skipme=True):
            raise Missed


def restart_postgres(site, chance):
    site.cluster.supervisor.stop("postgres")
    site.cluster.postgres.start(site.cluster.supervisor)


def crash_postgres(site, chance):
    """It ends with no checkpoint, and recovers from its log."""
    server = site.cluster.supervisor.children["postgres"].process
    server.send_signal(signal.SIGQUIT)
    server.wait(60)
    restart_postgres(site, chance)


def kill_pgbouncer(site, chance):
    site.cluster.supervisor.children["pgbouncer"].kill()
    site.cluster.pgbouncer.start(site.cluster.supervisor)


def cut_database_connections(site, chance):
    others = "SELECT pid FROM pg_stat_activity WHERE datname = 'pushtable' AND pid <> pg_backend_pid()"
    pids = [pid for (pid,) in _aim(lambda: site.sql(others))]
    for pid in chance.sample(pids, chance.randint(1, len(pids))):
        site.sql(f"SELECT pg_terminate_backend({pid})")


def lock_a_database_table(site, chance):
    table = chance.choice(["games_table", "games_job", "games_match", "games_matchseat"])
    with site.database() as holder, holder.transaction():
        holder.execute(f"LOCK TABLE {table} IN ACCESS EXCLUSIVE MODE")
        time.sleep(chance.uniform(0.3, 1))


# How many of each there are in a hundred. Those that stop play for seconds are fewer.
EITHER_MODE = {
    kill_a_web_process: 6,
    kill_any_worker: 5,
    kill_a_worker_in_mid_match: 5,
    kill_a_worker_in_mid_scoring: 6,
    freeze_a_web_process: 12,
    freeze_a_worker: 13,
    freeze_a_worker_past_its_lease: 2,
    lose_queued_tasks: 5,
    deliver_tasks_twice: 17,
}
MIXES = {
    "embedded": {
        **EITHER_MODE,
        kill_everything: 2,
        kill_up_alone: 1,
        press_ctrl_c_and_start_again: 1,
        put_the_laptop_to_sleep: 3,
        hold_the_write_lock: 18,
        empty_the_queued_files: 4,
    },
    "cluster": {
        **EITHER_MODE,
        restart_redis_empty: 3,
        freeze_redis: 3,
        cut_redis_connections: 5,
        restart_postgres: 2,
        crash_postgres: 2,
        kill_pgbouncer: 3,
        cut_database_connections: 6,
        lock_a_database_table: 5,
    },
}


def draw_faults(mode, seed):
    """Faults without end. Each has chance of its own, so that what one finds changes no later draw."""
    mix = MIXES[mode]
    for number in itertools.count():
        chance = random.Random(f"{seed}/{mode}/{number}")
        [fault] = chance.choices(list(mix), list(mix.values()))
        yield fault, chance
