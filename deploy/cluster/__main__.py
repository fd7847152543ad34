import argparse
import sys
from pathlib import Path

from core.arguments import number_from, port_number
from deploy.cluster.postgres import scratch_folder
from deploy.cluster.whole import Cluster
from deploy.launch.supervisor import LaunchError, Supervisor, until_stopped

ADMIN_LINK = "from accounts.services import first_admin; print(first_admin.link() or '')"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="make cluster", description="Runs a whole cluster on loopback, to try."
    )
    parser.add_argument("--port", type=port_number, default=8000)
    parser.add_argument("--workers", type=number_from(1, 64), default=2, help="for bot matches")
    parser.add_argument("--restore", type=Path, metavar="FILE", help="starts from this backup")
    parser.add_argument("--pgbouncer", action="store_true", help="puts PgBouncer in front of PostgreSQL")
    options = parser.parse_args()
    with until_stopped(), scratch_folder() as folder, Supervisor() as supervisor:
        cluster = Cluster(supervisor, folder, options.port, options.pgbouncer)
        cluster.start(options.workers, options.restore)
        print(f"The cluster is at {cluster.url}\nIts data and logs are in {folder}, and go when it stops.")
        if link := cluster.manage("shell", "--no-imports", "-c", ADMIN_LINK).strip():
            print(f"To become the administrator, open {cluster.url}{link}")
        print("To run a command against it, first set:")
        for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"):
            print(f"  export {name}={cluster.shared[name]}")
        print("Press Ctrl-C to stop.", flush=True)
        supervisor.run()


if __name__ == "__main__":
    try:
        main()
    except LaunchError as error:
        sys.exit(str(error))
