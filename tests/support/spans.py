"""OTLP requests as JSON."""


def attribute(key, value, kind="stringValue"):
    return {"key": key, "value": {kind: value}}


def span(id, operation, parent=None, **usage):
    attributes = [attribute(f"gen_ai.usage.{name}", n, "intValue") for name, n in usage.items()]
    return {
        "traceId": "ab" * 16,
        "spanId": f"{id:016x}",
        "parentSpanId": f"{parent:016x}" if parent else "",
        "name": "CANARY",
        "startTimeUnixNano": "1800000000000000000",
        "endTimeUnixNano": 1800000007000000000,
        "attributes": [
            attribute("gen_ai.operation.name", operation or ""),
            attribute("gen_ai.tool.call.arguments", "CANARY"),
            *attributes,
        ],
        "aFieldOfTheFuture": "CANARY",
    }


def request(*spans):
    resource = {"attributes": [attribute("service.name", "helper"), attribute("user", "CANARY")]}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": spans}]}]}
