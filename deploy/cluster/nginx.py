"""nginx on loopback, in front of the web processes, with the same proxy rules as a real server."""

from pathlib import Path

from deploy.cluster.installed import require
from deploy.launch.network import is_healthy
from deploy.launch.supervisor import Program, Supervisor

PROXY_RULES = Path(__file__).parent.parent / "nginx" / "pushtable-proxy.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def main_config(body: str) -> str:
    """An nginx.conf that writes only under its prefix, and so needs no root."""
    paths = "\n".join(f"{kind}_temp_path nginx-{kind};" for kind in TEMPORARY)
    return (
        "daemon off; pid nginx.pid; error_log stderr; events { worker_connections 4096; }\n"
        f"http {{ access_log off;\n{paths}\n{body}\n}}\n"
    )


def command(folder: Path) -> list[str]:
    return [str(require("nginx")[0]), "-p", str(folder), "-c", "nginx.conf"]


def start(supervisor: Supervisor, folder: Path, port: int, web_ports: list[int]) -> None:
    servers = " ".join(f"server 127.0.0.1:{web_port} fail_timeout=2s;" for web_port in web_ports)
    (folder / "nginx.conf").write_text(
        main_config(
            f"upstream pushtable {{ {servers} }}\n"
            f'server {{ listen 127.0.0.1:{port}; include "{PROXY_RULES}"; }}'
        )
    )
    supervisor.start(Program("nginx", command(folder), log_file=folder / "nginx.log"))
    supervisor.wait_until("nginx", lambda: is_healthy("127.0.0.1", port))
