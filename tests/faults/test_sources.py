"""Engines that hang, lie or flap, all at once beside one that is well."""

import socket
import threading
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.support.fake_engine import FakeEngine
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.world import row

HEAD = b"HTTP/1.1 200 OK\r\nApi-Version: 1.44\r\n"
CHUNK = b"100000\r\n" + b" " * 0x100000 + b"\r\n"
MOST_BYTES = 300 * 2**20


def hang(peer, request):
    peer.recv(1)


def babble(peer, request):
    peer.sendall(b"SSH-2.0-OpenSSH_9.2\r\n")


def never_end_a_list(peer, request):
    if b"/containers/json" not in request:
        return be_polite(peer, request)
    peer.sendall(HEAD + b"Transfer-Encoding: chunked\r\n\r\n")
    while True:
        peer.sendall(CHUNK)


def never_end_an_event(peer, request):
    if b"/events" not in request:
        return be_polite(peer, request)
    peer.sendall(HEAD + b"\r\n")
    while True:
        peer.sendall(b"x" * 0x100000)


def be_polite(peer, request):
    if b"/events" in request:
        peer.sendall(HEAD + b"\r\n")
        hang(peer, request)
    else:
        peer.sendall(HEAD + b"Connection: close\r\nContent-Length: 2\r\n\r\n[]")


@contextmanager
def engine_that(behave):
    def answer(peer):
        with peer, suppress(OSError):
            behave(peer, peer.recv(4096))

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=answer, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        listener.shutdown(socket.SHUT_RDWR)


def test_bad_engines_read_as_unreachable_and_harm_no_other(tmp_path):
    bad = [hang, babble, never_end_a_list, never_end_an_event]
    with ExitStack() as stack:
        well = stack.enter_context(FakeEngine([row("app")]))
        urls = {each.__name__: stack.enter_context(engine_that(each)) for each in bad}
        flags = [f"--docker={name}={url}" for name, url in (urls | {"well": well.url}).items()]
        server = stack.enter_context(Server(tmp_path, *flags))
        process = psutil.Process(server.process.pid)

        def settled():
            assert process.memory_info().rss < MOST_BYTES
            return {s["name"] for s in server.state()["sources"] if s["fault"] != "connecting"}

        eventually(settled, {*urls, "well"})
        for name in urls:
            eventually(lambda name=name: server.state_of("sources", name), "unreachable")
        assert server.state_of("services", "app") == "up"
    assert "Traceback" not in server.log.read_text()


def test_an_engine_that_flaps_is_shown_as_it_ends_up_and_leaves_nothing_open(tmp_path):
    with FakeEngine([row("app")]) as engine, Server(tmp_path, "--docker", engine.url) as server:
        process, held = psutil.Process(server.process.pid), []
        for _ in range(2):
            eventually(lambda: server.state_of("services", "app"), "up")
            held.append(process.num_fds())
            engine.failure = (500, "busy")
            engine.hang_up()
            eventually(lambda: server.state_of("services", "app"), "unknown")
            engine.failure = None
        assert held[-1] <= held[0] + 2
        assert server.state()["cases"] == []
