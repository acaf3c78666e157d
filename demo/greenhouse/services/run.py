"""Runs dry-day.yaml with a made-up weather service on loopback. Options go to `velahome run`."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
FORECAST = {"days": [{"rain_chance": 10}, {"rain_chance": 70}]}


class Weather(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(FORECAST).encode())

    def log_message(self, *_: object) -> None:
        """The scenario's output is enough."""


def prepare(folder: Path, port: int) -> None:
    """Copies the demo, so that each run starts with the same tank and database."""
    shutil.copytree(HERE, folder, dirs_exist_ok=True)
    home = folder / "home.yaml"
    home.write_text(home.read_text("utf-8").replace(":18090/", f":{port}/"), "utf-8")
    with closing(sqlite3.connect(folder / "plantings.db")) as database:
        database.executescript((HERE / "plantings.sql").read_text("utf-8"))


def main() -> int:
    with HTTPServer(("127.0.0.1", 0), Weather) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        prepare(Path(folder), server.server_port)
        run = ["run", f"{folder}/dry-day.yaml", "--driver", str(HERE.parent / "bed.c")]
        status = subprocess.call([sys.executable, "-m", "velahome", *run, *sys.argv[1:]])
        server.shutdown()
    return status


if __name__ == "__main__":
    sys.exit(main())
