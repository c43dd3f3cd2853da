import json
import subprocess
import sys

import pytest

from tests.support.spans import request, span
from tests.support.world import Bench
from village_server.sources.base import Delivery
from village_server.sources.traces import MOST_SPANS, VALID_FOR, Traces

AGENT = """
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))

def step(operation, **usage):
    attributes = {"gen_ai.operation.name": operation, "gen_ai.input.messages": "CANARY"}
    attributes |= {f"gen_ai.usage.{name}": count for name, count in usage.items()}
    return provider.get_tracer("CANARY").start_as_current_span("CANARY", attributes=attributes)

with step("invoke_agent", input_tokens=100, output_tokens=20):
    with step("chat", input_tokens=100, output_tokens=20):
        pass
    with step("execute_tool"), step("invoke_agent"):
        pass
    provider.force_flush()
    print(flush=True)
    input()
    raise RuntimeError("CANARY")
"""


def test_the_real_sdk_gives_a_robot_its_counts_and_then_its_failure(server):
    env = server.env | {
        "OTEL_SERVICE_NAME": "mail-agent",
        "OTEL_EXPORTER_OTLP_ENDPOINT": server.url,
        "OTEL_EXPORTER_OTLP_COMPRESSION": "gzip",
        "OTEL_EXPORTER_OTLP_HEADERS": f"Authorization=Bearer%20{server.add_key('jobs')}",
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", AGENT], env=env, **pipes) as agent:
        agent.stdout.readline()
        running = server.item("jobs", "mail-agent")
        _, complaints = agent.communicate(b"\n")
    assert (running["state"], running["resident"], running["tokens"]) == ("running", None, 120)
    job = server.item("jobs", "mail-agent")
    assert [job[f] for f in ("state", "tool_calls", "tokens", "subagents")] == ["failed", 1, 120, 1]
    assert b"export" not in complaints.lower()
    assert b"CANARY" not in server.everything_written()


class Receiver(Bench):
    def __init__(self):
        super().__init__()
        self.traces = Traces()

    def export(self, *spans, **options):
        body = json.dumps(request(*spans, **options)).encode()
        self.send(*self.traces.read(Delivery(body, "application/json", {}, 0)))
        return self.job("helper")


@pytest.fixture
def receiver():
    return Receiver()


def test_children_of_a_root_that_never_comes_are_work_that_expires(receiver):
    assert receiver.export(span(2, "execute_tool", parent=1)).state == "running"
    receiver.wait(VALID_FOR)
    assert receiver.job("helper").state == "unknown"


def test_a_retry_is_counted_once_and_revives_nothing(receiver):
    tool = span(0xAB, "execute_tool", parent=1)
    receiver.export(tool)
    assert receiver.export(tool | {"spanId": tool["spanId"].upper()}).tool_calls == 1
    receiver.export(span(1, "invoke_agent"))
    job = receiver.export(tool, span(3, "chat", parent=1))
    assert (job.state, job.duration, job.tool_calls) == ("idle", 7, 1)


def test_an_agents_own_usage_counts_only_where_no_model_call_has_any(receiver):
    job = receiver.export(span(1, "invoke_agent", prompt_tokens=30, completion_tokens="12"))
    assert (job.tokens, job.subagents) == (42, 0)


def test_an_agent_under_a_web_request_ends_with_it_and_keeps_its_failure(receiver):
    receiver.export(span(2, "invoke_agent", parent=1) | {"status": {"code": 2}})
    assert receiver.export(span(1, None)).state == "failed"


def test_an_agent_that_outlives_its_web_request_is_shown_and_so_is_its_failure(receiver):
    receiver.export(span(1, None))
    assert receiver.export(span(3, "chat", parent=2)).state == "running"
    job = receiver.export(span(2, "invoke_agent", parent=1) | {"status": {"code": 2}})
    assert job.state == "failed"


def test_a_model_call_from_before_operations_were_named_counts(receiver):
    assert receiver.export(span(1, None, prompt_tokens=5)).tokens == 5


def test_a_span_with_a_parent_in_another_process_is_a_root(receiver):
    assert receiver.export(span(2, "invoke_agent", parent=1) | {"flags": 0x300}).state == "idle"


def test_a_trace_with_no_genai_span_is_no_job(receiver):
    assert receiver.export(span(2, None, parent=1), span(1, "create_agent")) is None


def test_spans_that_are_each_others_parents_end_the_search(receiver):
    job = receiver.export(span(1, "invoke_agent", parent=2), span(2, None, 3), span(3, None, 2))
    assert job.state == "running"


def test_only_so_many_spans_are_remembered(receiver):
    first = span(1, "chat", parent=9)
    receiver.export(first)
    others = [span(n, None, parent=1) | {"traceId": "ef" * 16} for n in range(MOST_SPANS)]
    receiver.export(*others)
    receiver.wait(VALID_FOR)
    assert receiver.export(first).state == "running"
