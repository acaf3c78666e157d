"""A stand-in for a chat-completions server: it sends what a test has scripted, byte for byte."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "made-up-token"
LIGHT = "smart_light_control"


def http(body, status=200):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = b"HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: %d\r\n\r\n"
    return head % (status, len(body)) + body


def completion(content=None, **members):
    message = {"role": "assistant", "content": content, **members}
    return json.dumps({"choices": [{"message": message}]}, ensure_ascii=False).encode()


def says(content):
    return http(completion(content))


def calls(*tool_calls, **members):
    return http(completion(tool_calls=tool_calls, **members))


def call(arguments, name=LIGHT, **members):
    return {"type": "function", "function": {"name": name, "arguments": arguments}, **members}


def light(room="kitchen", **fields):
    return call(json.dumps({"room": room, **fields}), id="call_0")


def fails(status, message="no"):
    return http({"error": {"message": message}}, status)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(self)
        reply = self.server.replies.pop(0)
        self.wfile.write(reply() if callable(reply) else reply)


class StandInModel(ThreadingHTTPServer):
    """A reply is bytes, or a function that returns them when it likes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests = [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def script(self, *replies):
        self.replies = list(replies)

    def messages(self, role=None):
        """Those of the latest request."""
        messages = json.loads(self.requests[-1].body)["messages"]
        return [message for message in messages if role in (None, message["role"])]
