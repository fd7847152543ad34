"""The faults. Each ends only a process that this drill started, by its id."""

import time

from celery import Celery

from tests.support.server import wait_for

RUNNING = "SELECT worker FROM games_job WHERE status = 'running' AND kind = ANY(%s) AND due_at > now()"


def _kill_and_restart(cluster, name, down=0.0):
    child = cluster.supervisor.children[name]
    child.kill()
    time.sleep(down)
    child.start()


def _worker_running(cluster, *kinds):
    pids = {int(worker.rpartition(":")[2]) for (worker,) in cluster.sql(RUNNING, list(kinds))}
    return next(
        (name for name, child in cluster.supervisor.children.items() if child.process.pid in pids), None
    )


def kill_a_web_process(cluster):
    _kill_and_restart(cluster, "web-1", down=1)


def kill_a_worker_in_mid_match(cluster):
    _kill_and_restart(
        cluster,
        wait_for(lambda: _worker_running(cluster, "play_series", "play_bot_match"), "a match", every=0.02),
    )


def kill_a_worker_in_mid_scoring(cluster):
    """Scoring takes milliseconds, so a lock holds it still, its scorecards written but not committed."""

    def catch_one():
        with cluster.database() as holder, holder.transaction():
            holder.execute("LOCK TABLE games_matchseat IN ACCESS EXCLUSIVE MODE")
            for _ in range(20):
                time.sleep(0.1)
                if name := _worker_running(cluster, "score_match", "score_series"):
                    time.sleep(0.5)
                    _kill_and_restart(cluster, name)
                    return True
        return False

    wait_for(catch_one, "a scoring", every=0.5)


def restart_redis_empty(cluster):
    _kill_and_restart(cluster, "redis", down=2)


def restart_postgres(cluster):
    cluster.supervisor.stop("postgres")
    time.sleep(1)
    cluster.postgres.start(cluster.supervisor)


def deliver_tasks_twice(cluster):
    """Every job is sent again; and those that are done are run again, as if their worker had died at the last."""
    with Celery(broker=cluster.shared["REDIS_URL"], set_as_current=False, fixups=[]) as sender:
        for _ in range(3):
            again = "UPDATE games_job SET status = 'queued' WHERE status = 'done'"
            cluster.sql(again)
            for job, queue in (
                cluster.sql("SELECT id, queue FROM games_job WHERE status IN ('queued', 'running')") * 2
            ):
                sender.send_task("pushtable.run_job", args=[job], queue=queue, ignore_result=True)
            time.sleep(1)


FAULTS = [
    kill_a_worker_in_mid_scoring,
    kill_a_worker_in_mid_match,
    kill_a_web_process,
    restart_redis_empty,
    restart_postgres,
    deliver_tasks_twice,
]
