"""A private Docker daemon, and a proxy before it that admits only the Village's requests."""

import io
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

import docker

from tests.support.processes import (
    ROOT,
    environment,
    eventually,
    free_port,
    is_listening,
    program,
    stop,
    unavailable,
)

# A shell that ends cleanly when asked, and with any exit code that is written to /exit.
OBEDIENT = (
    "trap 'exit 0' TERM; until [ -s /exit ]; do sleep 0.05; done; c=$(cat /exit); rm /exit; exit $c"
)

# The very pattern that is shipped, so every test of Docker is a test of it.
PATTERN = re.search(r"-allowGET=(.+)", (ROOT / "deploy/compose.yaml").read_text())[1]
PROXY_CONFIG = """
global
    log stdout format raw local0
defaults
    mode http
    log global
    option logasap
    log-format "%HM %HP %ST"
    timeout connect 2s
    timeout client {quiet}
    timeout server {quiet}
frontend village
    bind 127.0.0.1:{port}
    acl wanted path_reg ^{pattern}$
    http-request deny unless METH_GET wanted
    default_backend engine
backend engine
    retries 0
    server engine {socket}
"""

PODMAN_CONFIG = """
[containers]
default_ulimits = []
log_driver = "k8s-file"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
exit_command_delay = 1
lock_type = "file"
conmon_path = ["{programs}/conmon"]
runtime = "{programs}/runc"
"""


class Daemon:
    def __init__(self, folder):
        self.folder, self.socket = folder, folder / "d.sock"
        self.api = docker.APIClient(f"unix://{self.socket}", version="1.41")
        (folder / "daemon.json").write_text(f'{{"deprecated-key-path": "{folder}/key.json"}}')

    def command(self):
        folder = self.folder
        return [
            *(program("dockerd"), "--config-file", folder / "daemon.json"),
            *("-H", f"unix://{self.socket}", "--pidfile", folder / "d.pid"),
            *("--data-root", folder / "data", "--exec-root", folder / "exec"),
            *("--bridge=none", "--iptables=false", "--ip6tables=false"),
            *("--ip-forward=false", "--ip-masq=false"),
        ]

    def start(self):
        with (self.folder / "daemon.log").open("a") as log:
            env = environment(
                self.folder / "home", CONTAINERS_CONF=str(self.folder / "podman.conf")
            )
            self.process = subprocess.Popen(self.command(), env=env, stdout=log, stderr=log)
        eventually(self._answers, patience=90)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "daemon.log").read_text()
        try:
            return self.api.ping()
        except OSError:
            return False

    def stop(self):
        stop(self.process)

    def _ensure_image(self, image):
        """There is no registry, so every image is BusyBox under another name."""
        if self.api.images(image):
            return
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w") as tar:
            tar.add(program("busybox"), "bin/busybox")
            for applet in ("sh", "sleep", "cat", "rm"):
                link = tarfile.TarInfo(f"bin/{applet}")
                link.type, link.linkname = tarfile.SYMTYPE, "busybox"
                tar.addfile(link)
        self.api.import_image_from_data(archive.getvalue(), repository=image, tag="latest")

    def create(self, name, image, script=OBEDIENT, restart="no", probe=None, **options):
        self._ensure_image(image)
        if probe:
            options["healthcheck"] = {
                "test": ["CMD-SHELL", probe],
                "interval": 2 * 10**8,
                "retries": 1,
            }
        host = self.api.create_host_config(network_mode="none", restart_policy={"Name": restart})
        self.api.create_container(
            image, ["sh", "-c", script], name=name, host_config=host, **options
        )

    def run(self, name, image, **options):
        self.create(name, image, **options)
        self.api.start(name)

    def shell(self, name, script):
        self.api.exec_start(self.api.exec_create(name, ["sh", "-c", script]), detach=True)

    def clear(self):
        for container in self.api.containers(all=True):
            self.api.remove_container(container, force=True)


class Podman(Daemon):
    def command(self):
        folder, programs = self.folder, ROOT / ".cache/services/podman/bin"
        if not (programs / "podman").exists():
            unavailable("Podman is not installed; see docs/development.md")
        config = folder / "home/.config/containers"
        config.mkdir(parents=True, exist_ok=True)
        shutil.copy(programs.parent / "etc/containers/policy.json", config)
        (folder / "podman.conf").write_text(PODMAN_CONFIG.format(programs=programs))
        return [
            *(programs / "podman", "--root", folder / "data", "--runroot", folder / "run"),
            *("--tmpdir", folder / "tmp", "--network-config-dir", folder / "networks"),
            *("--storage-driver=vfs", "system", "service", "--time=0", f"unix://{self.socket}"),
        ]


@contextmanager
def running_daemon(kind=Daemon):
    if os.geteuid() != 0:
        unavailable("a private Docker daemon needs root")
    # A socket's path is limited to about 100 bytes, which pytest's folders can pass.
    with tempfile.TemporaryDirectory(prefix="village-", ignore_cleanup_errors=True) as folder:
        daemon = kind(Path(folder))
        daemon.start()
        try:
            yield daemon
        finally:
            if daemon.process.poll() is not None:
                daemon.start()
            daemon.clear()
            daemon.stop()
            # A build on the host's network leaves this mounted.
            if (namespace := Path(folder, "exec/netns/default")).exists():
                subprocess.run([program("umount"), namespace], check=False)


class Proxy:
    def __init__(self, daemon, folder, quiet="1h", pattern=PATTERN):
        """`quiet` is how long a silent stream is left open."""
        self.port = free_port()
        self.url = f"tcp://127.0.0.1:{self.port}"
        self._folder, self._log = folder, folder / "proxy.log"
        config = PROXY_CONFIG.format(
            port=self.port, socket=daemon.socket, quiet=quiet, pattern=pattern
        )
        (folder / "haproxy.cfg").write_text(config)

    def __enter__(self):
        command = [program("haproxy"), "-db", "-f", self._folder / "haproxy.cfg"]
        with self._log.open("a") as log:
            env = environment(self._folder / "proxy-home")
            self._process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        eventually(lambda: is_listening(self.port))
        return self

    def __exit__(self, *error):
        stop(self._process)

    def requests(self):
        """Method, path and status of every request so far."""
        lines = (line.split() for line in self._log.read_text().splitlines())
        return [tuple(line) for line in lines if len(line) == 3 and line[1].startswith("/")]
