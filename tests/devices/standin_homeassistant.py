"""A stand-in for Home Assistant's WebSocket API, on loopback."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "made-up-" + "hass-" + "4711"

_OUTCOMES = {"turn_on": "on", "turn_off": "off", "lock": "locked", "unlock": "unlocked"}


class StandInHomeAssistant:
    """Entities obey the plainest services, unless they are in `deaf` or `refusals`."""

    def __init__(self):
        self.token = TOKEN
        self.degrees = "°C"
        self.floors, self.areas, self.devices = [], [], []
        self.entries, self.states = {}, {}
        self.calls, self.tokens_seen = [], []
        self.deaf, self.refusals = set(), {}
        self.redirect = None
        self._clients = {}  # each with the id of its subscription
        self._port = 0
        self.start()
        self.url = f"http://127.0.0.1:{self._port}"

    def start(self):
        self._server = serve(self._talk, "127.0.0.1", self._port, process_request=self._route)
        self._port = self._server.socket.getsockname()[1]
        self._thread = threading.Thread(target=self._server.serve_forever)
        self._thread.start()

    def stop(self):
        self._server.shutdown()
        self._thread.join()
        for client in list(self._clients):
            client.close()

    def area(self, area_id, name, *aliases, **more):
        self.areas.append({"area_id": area_id, "name": name, "aliases": aliases, **more})

    def add(self, entity, state="off", entry=None, **attributes):
        """Without an `entry`, it is not in the registry."""
        self.states[entity] = {"s": state, "a": attributes}
        if entry is not None:
            self.entries[entity] = {"entity_id": entity, "device_id": None, "aliases": [None]}
            self.entries[entity] |= entry
        self._publish({"a": {entity: self.states[entity]}})

    def change(self, entity, state=None, without=(), **attributes):
        old = self.states[entity]
        kept = {name: value for name, value in old["a"].items() if name not in without}
        self.states[entity] = {"s": state or old["s"], "a": kept | attributes}
        added = {"a": attributes} | ({"s": state} if state else {})
        self._publish({"c": {entity: {"+": added, "-": {"a": without}}}})

    def remove(self, entity):
        del self.states[entity]
        self._publish({"r": [entity]})

    def _publish(self, event):
        for client, number in list(self._clients.items()):
            if number:
                client.send(json.dumps({"id": number, "type": "event", "event": event}))

    def _route(self, client, request):
        if self.redirect:
            response = client.respond(307, "")
            response.headers["Location"] = self.redirect + request.path
            return response
        return None if request.path == "/api/websocket" else client.respond(404, "")

    def _talk(self, client):
        self._clients[client] = None
        with suppress(ConnectionClosed):
            client.send('{"type": "auth_required"}')
            self.tokens_seen.append(json.loads(client.recv())["access_token"])
            welcome = self.tokens_seen[-1] == self.token
            client.send(json.dumps({"type": "auth_ok" if welcome else "auth_invalid"}))
            for text in client if welcome else []:
                self._answer(client, json.loads(text))
        del self._clients[client]

    def _answer(self, client, asked):
        answer = {"id": asked["id"], "type": "result", "success": True}
        if reason := self.refusals.get(asked.get("target", {}).get("entity_id")):
            answer |= {"success": False, "error": {"code": "made_up", "message": reason}}
        elif asked["type"] == "call_service":
            answer["result"] = self._call(asked)
        else:
            answer["result"] = self._results()[asked["type"]]
        client.send(json.dumps(answer))
        if asked["type"] == "subscribe_entities":
            self._clients[client] = asked["id"]
            known = {name: self.states[name] for name in asked["entity_ids"] if name in self.states}
            client.send(json.dumps({"id": asked["id"], "type": "event", "event": {"a": known}}))

    def _call(self, asked):
        entity, service, data = (
            asked["target"]["entity_id"],
            asked["service"],
            asked["service_data"],
        )
        self.calls.append((f"{asked['domain']}.{service}", data))
        if entity not in self.deaf:
            self.change(entity, data.get("hvac_mode") or _OUTCOMES.get(service), **data)
        return {"context": {}}

    def _results(self):
        return {
            "subscribe_entities": None,
            "get_config": {"state": "RUNNING", "unit_system": {"temperature": self.degrees}},
            "get_states": [
                {"entity_id": name, "state": each["s"], "attributes": each["a"]}
                for name, each in self.states.items()
            ],
            "config/floor_registry/list": self.floors,
            "config/area_registry/list": self.areas,
            "config/device_registry/list": self.devices,
            "config/entity_registry/list": [{"entity_id": name} for name in self.entries],
            "config/entity_registry/get_entries": self.entries,
        }
