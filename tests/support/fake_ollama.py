"""A server that speaks Ollama's chat API and answers as a test tells it to."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

SAYINGS = ["What a lovely thought.", "I could not agree more.", "Well, there is that.", "Quite so."]
MORE = ["Oh, go on.", "You would say that.", "Never mind, never mind."]


def good_reply(request):
    """Whatever its schema asks for. A beat's lines are given back as they were."""
    asked = request["format"]["properties"]
    if "dream" in asked:
        return {
            "outlook": "I am in a model frame of mind.",
            "dream": "I dreamt of a velvet kettle.",
        }
    labels = [re.match(r"\^(\w+: )", line["pattern"])[1] for line in asked["lines"]["prefixItems"]]
    lines = [label + saying for label, saying in zip(labels, cycle(SAYINGS + MORE))]
    if "Retell" in (prompt := request["messages"][-1]["content"]):
        lines = re.findall(rf"(?m)^(?:{'|'.join(labels)}).*", prompt)
    if "nudges" not in asked:
        return {"lines": lines}
    nudge = {"mood": 1, "fondness": 1, "trust": 0}
    return {"lines": lines, "nudges": dict.fromkeys(asked["nudges"]["properties"], nudge)}


def chat(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return 200, json.dumps({"message": {"role": "assistant", "content": text}, "done": True})


class FakeOllama(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.closing = [], threading.Event()
        # Gives a status and a body, or None to say nothing at all.
        self.answer = lambda request: chat(good_reply(request))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/api/chat":
            self.server.requests.append(request)
            answer = self.server.answer(request)
        else:
            answer = 200, '{"model_info": {}}'
        if answer is None:
            self.server.closing.wait()
            return
        with suppress(OSError):
            self.send_response(answer[0])
            self.end_headers()
            self.wfile.write(answer[1].encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def fake_ollama():
    with FakeOllama() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
