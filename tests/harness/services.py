"""A private Redis, PostgreSQL and nginx."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.harness.processes import Process, free_port


class NotInstalledError(Exception):
    pass


def _find(program, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    if found := shutil.which(program, path=path):
        return Path(found)
    raise NotInstalledError(f"{program} is not installed")


def certificate(folder):
    """A self-signed certificate for 127.0.0.1 alone, and its key."""
    files = folder / "certificate.pem", folder / "key.pem"
    command = [_find("openssl"), "req", "-x509", "-nodes", "-out", files[0], "-keyout", files[1]]
    command += ["-newkey", "rsa:2048", "-subj", "/CN=test"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, check=True, capture_output=True)
    return files


class Nginx(Process):
    """Runs `blocks` as the inside of its `http` block."""

    def __init__(self, folder, blocks):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        self._pid_file, settings = folder / "nginx.pid", folder / "nginx.conf"
        settings.write_text(
            f"daemon off; master_process off; pid {self._pid_file}; events {{}}"
            f"http {{ access_log off; {spools} {blocks} }}"
        )
        command = [_find("nginx", "/usr/sbin"), "-e", "stderr", "-c", settings]
        super().__init__(command, folder / "nginx.log")

    def is_ready(self):
        return self._pid_file.exists()


class Redis(Process):
    def __init__(self, folder, tls=None):
        """`tls` is a certificate and its key."""
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [_find("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        if tls:
            self.url = f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={tls[0]}"
            command += ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", tls[0], "--tls-key-file", tls[1]]
        self.client = redis.Redis.from_url(self.url)
        super().__init__(command, folder / "redis.log", cwd=folder)

    def is_ready(self):
        return "Ready to accept connections" in self.output


class PostgreSQL(Process):
    def __init__(self, port=None):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = _find("initdb", *debian).resolve().parent
        self.port = port or free_port()
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        self._folder = Path(tempfile.mkdtemp(prefix="pokersite-postgresql-"))
        if user:
            shutil.chown(self._folder, **user)
        data = self._folder / "data"
        initdb = [self.programs / "initdb", "-D", data, "-U", "postgres", "-A", "trust", "-N"]
        subprocess.run(
            [*initdb, "-E", "UTF8", "--locale=C"],
            check=True,
            capture_output=True,
            cwd=self._folder,
            **user,
        )
        command = [self.programs / "postgres", "-D", data, "-p", str(self.port)]
        command += ["-h", "127.0.0.1", "-k", ""]
        super().__init__(command, self._folder / "log", cwd=self._folder, **user)

    def __exit__(self, *_):
        if self.is_alive:
            self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    def is_ready(self):
        return "ready to accept connections" in self.output

    def url(self, name="postgres"):
        return postgresql_url(self.port, name)

    def new_database(self):
        """The address of an empty database."""
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


def postgresql_url(port, name):
    return f"postgres://postgres@127.0.0.1:{port}/{name}"
