"""A scripted model on loopback, which speaks OpenAI's chat protocol and answers when it is let.

A prompt names its script as `SCRIPT:name`. Each step waits for its gate, so a test can look at the
village in the middle of a run without racing it.
"""

import json
import re
import threading
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKENS = 110  # For each answer.
USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": TOKENS}
ECHO = ("terminal", {"command": "echo CANARY_ARGUMENT"})
DELEGATE = ("delegate_task", {"tasks": [{"goal": f"SCRIPT:help CANARY_GOAL {n}"} for n in "ab"]})
# The tool called at each step. After the last comes the answer.
SCRIPTS = {"count": [ECHO, ECHO], "delegate": [DELEGATE], "talk": [ECHO], "type": [ECHO]}


def tool_call(name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"index": 0, "id": uuid.uuid4().hex, "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.credentials = set()
        self._gates = {}

    def gate(self, script, step):
        return self._gates.setdefault((script, step), threading.Event())

    def let(self, script, *steps):
        for step in steps:
            self.gate(script, step).set()

    def reply(self, request):
        """The assistant's next message, or None to fail."""
        messages = request["messages"]
        asked = max(n for n, message in enumerate(messages) if message["role"] == "user")
        named = re.search(r"SCRIPT:(\w+)", json.dumps(messages[asked]))
        if not (named and request.get("tools")):  # Hermes also asks for titles.
            return {"role": "assistant", "content": "CANARY_TITLE"}
        if named[1] == "fail":
            return None
        step = sum(message["role"] == "assistant" for message in messages[asked:])
        self.gate(named[1], step).wait(300)
        tools = SCRIPTS.get(named[1], [])
        if step >= len(tools):
            return {"role": "assistant", "content": "CANARY_ANSWER"}
        return tool_call(*tools[step])


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        self._send(404, "{}")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "messages" in request:
            self.server.credentials.add(self.headers["Authorization"])
        message = self.server.reply(request) if "messages" in request else None
        if message is None:
            return self._send(404, json.dumps({"error": {"message": "CANARY_ERROR"}}))
        finish = "tool_calls" if "tool_calls" in message else "stop"
        part = "delta" if request.get("stream") else "message"
        choice = {"index": 0, part: message, "finish_reason": finish}
        body = json.dumps({"id": "1", "model": "scripted", "choices": [choice], "usage": USAGE})
        if request.get("stream"):
            return self._send(200, f"data: {body}\n\ndata: [DONE]\n\n", "text/event-stream")
        return self._send(200, body)

    def _send(self, status, body, kind="application/json"):
        with suppress(ConnectionError):  # Hermes may have been killed.
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())


@contextmanager
def scripted_model(kind=ScriptedModel):
    with kind() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()
