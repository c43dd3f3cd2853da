"""Real Hermes Agent, in a throw-away home, with nothing to talk to but a scripted model."""

import hmac
import json
import subprocess
import time

import httpx

from tests.support.processes import ROOT, environment, free_port, unavailable

PYTHON = ROOT / ".cache/hermes/bin/python"
PROGRAM = PYTHON.with_name("hermes")
VERSION = "0.19.0"
WEBHOOK_SECRET = "made-up"
# One process for all the jobs, since each `hermes cron create` takes a second to start.
CREATE = """
import json, sys
from cron import jobs
for fields in json.loads(sys.argv[1]):
    jobs.trigger_job(jobs.create_job(**fields)["id"])
"""


def keep_offline(profile):
    """With these two files fresh, it looks for no update and no list of models."""
    files = {
        ".update_check": {"ts": time.time(), "behind": 0, "rev": None, "ver": VERSION},
        "models_dev_cache.json": {"scripted": {"models": {}}},
    }
    for name, content in files.items():
        (profile / name).write_text(json.dumps(content))


class Hermes:
    def __init__(self, folder, model):
        if not PROGRAM.exists():
            unavailable("Hermes is not installed; run tools/fetch-hermes.sh")
        self.folder, self.home, self.log = folder, folder / ".hermes", folder / "hermes.log"
        self.webhook_port = free_port()
        self._processes = []
        self.env = environment(
            folder,
            HERMES_HOME=str(self.home),
            HERMES_DISABLE_LAZY_INSTALLS="1",
            TIRITH_ENABLED="false",
            AWS_EC2_METADATA_DISABLED="true",
            # Whatever it still tries to fetch goes to the model's server, which refuses.
            HTTP_PROXY=model.url,
            HTTPS_PROXY=model.url,
            NO_PROXY="127.0.0.1",
        )
        (self.home / "scripts").mkdir(parents=True)
        (self.home / "config.yaml").write_text(json.dumps(self._config(model)))
        keep_offline(self.home)

    def _config(self, model):
        route = {"secret": WEBHOOK_SECRET, "prompt": "SCRIPT:talk CANARY_CHAT", "deliver": "log"}
        webhook = {"host": "127.0.0.1", "port": self.webhook_port, "routes": {"talk": route}}
        tools = ["terminal", "delegation"]
        return {
            "model": {
                "provider": "custom",
                "default": "scripted",
                "base_url": f"{model.url}/v1",
                "api_key": "made-up",
                "context_length": 131_072,
            },
            "timezone": "Pacific/Auckland",
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "approvals": {"mode": "manual"},
            "platform_toolsets": dict.fromkeys(("cli", "cron", "webhook"), tools),
            "platforms": {"webhook": {"enabled": True, "extra": webhook}},
        } | {feature: {"enabled": False} for feature in ("model_catalog", "curator", "lsp")}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self._processes:
            process.kill()
            process.wait()

    def start(self, *arguments):
        return self.python("-m", "hermes_cli.main", *arguments)

    def python(self, *arguments):
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            process = subprocess.Popen(
                [PYTHON, *arguments], env=self.env, cwd=self.folder, **streams
            )
        self._processes.append(process)
        return process

    def add_script(self, name, text):
        (self.home / "scripts" / name).write_text(f"#!/bin/sh\n{text}\n")

    def create_due_jobs(self, *jobs):
        jobs = [{"prompt": None, "schedule": "every 1h"} | job for job in jobs]
        assert self.python("-c", CREATE, json.dumps(jobs)).wait(60) == 0, self.log.read_text()

    def send_chat_message(self):
        signature = hmac.new(WEBHOOK_SECRET.encode(), b"{}", "sha256").hexdigest()
        httpx.post(
            f"http://127.0.0.1:{self.webhook_port}/webhooks/talk",
            content=b"{}",
            headers={"X-Hub-Signature-256": f"sha256={signature}"},
            trust_env=False,
            timeout=60,
        ).raise_for_status()
