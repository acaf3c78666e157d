"""A real Home Assistant with its demo devices. It calls out, so it runs only where it cannot."""

import json
import signal
import subprocess
from contextlib import suppress

import httpx

from support import eventually

URL = "http://127.0.0.1:8123"
ISOLATED = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]

_CLIENT = {"client_id": f"{URL}/"}
_CONFIGURATION = """\
homeassistant: {unit_system: %s, time_zone: UTC, country: US}
demo:
"""


def is_isolated():
    links = json.loads(subprocess.check_output(["ip", "-json", "link"]))
    return [link["ifname"] for link in links if "UP" in link["flags"]] == ["lo"]


class RealHomeAssistant:
    def __init__(self, program, folder):
        self._program = program
        self._folder = folder
        self._http = httpx.Client(base_url=URL, trust_env=False, timeout=60)
        self.token = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._http.close()

    def start(self, units="metric", more=""):
        assert is_isolated()
        (self._folder / "configuration.yaml").write_text(_CONFIGURATION % units + more, "utf-8")
        with (self._folder / "output.log").open("a") as log:
            command = [self._program, "--skip-pip", "--config", self._folder]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            eventually(self._is_running, 180)
        except BaseException:
            self._process.kill()
            raise

    def stop(self):
        self._process.send_signal(signal.SIGTERM)
        try:
            self._process.wait(60)
        finally:
            self._process.kill()

    def state(self, entity):
        return self._http.get(f"/api/states/{entity}").raise_for_status().json()

    def entity_ids(self):
        return {each["entity_id"] for each in self._http.get("/api/states").json()}

    def call(self, service, entity, **data):
        path = f"/api/services/{service.replace('.', '/')}"
        self._http.post(path, json={"entity_id": entity, **data}).raise_for_status()

    def _is_running(self):
        assert self._process.poll() is None, (self._folder / "output.log").read_text()
        with suppress(httpx.HTTPError):
            self.token = self.token or self._make_owner()
            self._http.headers["Authorization"] = f"Bearer {self.token}"
            return self._http.get("/api/config").raise_for_status().json()["state"] == "RUNNING"

    def _make_owner(self):
        owner = {"name": "Owner", "username": "owner", "password": "made-up", "language": "en"}
        made = self._http.post("/api/onboarding/users", json=owner | _CLIENT).raise_for_status()
        grant = {"grant_type": "authorization_code", "code": made.json()["auth_code"]}
        return self._http.post("/auth/token", data=grant | _CLIENT).json()["access_token"]
