"""A home whose one device is a service, and a web server on loopback that a test controls."""

import json
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from velahome import homes
from velahome.devices import registry
from velahome.session import Session
from velahome.targets import TargetOptions, choose

KIND = {
    "fields": {
        "mode": {"choices": ["calm", "wild"]},
        "level": {"min": 0, "max": 100, "step": 0.5},
    }
}
FIELDS = {"mode": None, "level": None}


def home_file(folder, backend, **options):
    """Its device is den.box."""
    devices = {"box": {"bind": {backend: {"fields": FIELDS, **options}}}}
    home = {"version": 1, "wait": 5, "backends": {backend: None}, "kinds": {"box": KIND}}
    path = folder / "mine.yaml"
    path.write_text(json.dumps(home | {"rooms": {"den": {"devices": devices}}}), "utf-8")
    return path


def booted(home):
    return Session(choose(TargetOptions("native", home=home)))


@contextmanager
def started(home):
    """The back end with no firmware before it, and a list of its reports."""
    reports = []
    (backend,) = registry.backends(homes.load(home), lambda _, fields: reports.append(fields))
    with closing(backend):
        backend.start()
        yield backend, reports


def first_report(home):
    with started(home) as (_, reports):
        return reports[0]


def database(folder, *rows):
    path = folder / "my 数据?.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE boxes (mode, level)")
        connection.executemany("INSERT INTO boxes VALUES (?, ?)", rows)
    return path


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.reads.append((self.path, self.headers))
        with suppress(OSError):
            self.server.answer(self)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.writes.append((self.path, body))
        if self.server.status == 200:
            self.server.state |= body
        self.reply(self.server.status)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Web(ThreadingHTTPServer):
    """GET gives `state`, unless a test replaces `answer`. POST changes it, if `status` is 200."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.state, self.status = {"mode": "calm", "level": 1}, 200
        self.reads, self.writes = [], []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, request):
        request.reply(200, json.dumps(self.state).encode())

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
