"""nginx on loopback, in front of the web processes, with the same files as a real server."""

from pathlib import Path

from deploy.cluster.installed import require
from deploy.launch.network import is_healthy
from deploy.launch.supervisor import Program, Supervisor

FILES = Path(__file__).parent.parent / "nginx"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configure(folder: Path, site: str) -> None:
    """Copies a server's files, changed to write only in the folder and so to need no root, and adds a site."""
    changes = {
        "/var/log/nginx/error.log": "stderr",
        "/var/log/nginx/access.log": "nginx-access.log",
        "/run/nginx.pid": "nginx.pid",
        "worker_processes auto;": "daemon off;",
        "include conf.d/*.conf;": "".join(f"{kind}_temp_path nginx-{kind};\n" for kind in TEMPORARY) + site,
    }
    for name in ("nginx.conf", "pushtable-log.conf", "pushtable-proxy.conf"):
        text = (FILES / name).read_text()
        for old, new in changes.items():
            text = text.replace(old, new)
        (folder / name).write_text(text)


def command(folder: Path) -> list[str]:
    """The command line that runs what `configure` wrote."""
    return [str(require("nginx")[0]), "-p", str(folder), "-c", "nginx.conf"]


def start(supervisor: Supervisor, folder: Path, port: int, web_ports: list[int]) -> None:
    """Starts it, and waits until a web process answers through it."""
    servers = " ".join(f"server 127.0.0.1:{web_port} fail_timeout=2s;" for web_port in web_ports)
    configure(
        folder,
        "include pushtable-log.conf;\n"
        f"upstream pushtable {{ {servers} }}\n"
        f"server {{ listen 127.0.0.1:{port}; include pushtable-proxy.conf; }}",
    )
    supervisor.start(Program("nginx", command(folder), log_file=folder / "nginx.log"))
    supervisor.wait_until("nginx", lambda: is_healthy("127.0.0.1", port))
