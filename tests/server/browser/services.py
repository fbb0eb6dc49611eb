"""Rungs and its neighbours, each on loopback: the real ntfy, and stand-ins for SearXNG, a site and Kiwix."""

import contextlib
import hashlib
import http.server
import json
import os
import pathlib
import socket
import subprocess
import threading
import time
import urllib.error
import urllib.parse
import urllib.request

SAMPLE = pathlib.Path(__file__).parents[3] / "kiwix/sample.zim"
RAY_CHARLES = next(pathlib.Path(os.environ["ARCHIVES"]).glob("*ray_charles*.zim"))
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
PATIENCE_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(what, look):
    end = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < end:
        with contextlib.suppress(urllib.error.URLError):
            if found := look():
                return found
        time.sleep(0.1)
    raise AssertionError(f"gave up waiting for {what}")


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


class Rungs:
    """A server, called as a person. `{url}` in the settings is its own address."""

    def __init__(self, home, settings):
        self.home, self.url, self.wyoming = home, f"http://127.0.0.1:{free_port()}", free_port()
        self.environment = {**os.environ, "RUNGS_HOME": str(home)}
        patient = "[ask]\ndeadline_seconds = 300\n[voice]\ndeadline_seconds = 300\n"
        (home / "config.toml").write_text(patient + settings.format(url=self.url))
        self.token = self.new_token()

    @contextlib.contextmanager
    def serving(self, *flags):
        doors = ["--listen", self.url.removeprefix("http://"), "--wyoming", f"127.0.0.1:{self.wyoming}"]
        with open(self.home / "server.log", "w") as log:
            command = [os.environ["RUNGS"], "serve", *doors, *flags]
            with running(command, env=self.environment, stdout=subprocess.PIPE, stderr=log) as server:
                assert server.stdout.readline().startswith(b"Listening"), (self.home / "server.log").read_text()
                yield self

    def new_token(self, *flags):
        made = subprocess.check_output([os.environ["RUNGS"], "token", "--json", *flags], env=self.environment)
        return json.loads(made)["token"]

    def call(self, path, body=None, method=None, as_agent=False):
        headers = {} if as_agent else {"Authorization": f"Bearer {self.token}"}
        data = None if body is None else json.dumps(body).encode()
        return json.load(DIRECT.open(urllib.request.Request(f"{self.url}/v1/{path}", data, headers, method=method)))

    def open_ticket(self, question):
        return self.call("ask", {"question": question, "only": "memory"}, as_agent=True)["ticket"]

    def remember(self, text, **more):
        return self.call("memory/facts", {"text": text, **more})

    def say_aloud(self, text):
        with socket.create_connection(("127.0.0.1", self.wyoming)) as satellite:
            satellite.sendall(json.dumps({"type": "transcript", "data": {"text": text}}).encode() + b"\n")
            assert b"handled" in satellite.makefile("rb").readline()


class Ntfy:
    def __init__(self):
        self.address = f"127.0.0.1:{free_port()}"
        self.topic = f"http://{self.address}/household"
        self.taken = set()

    @contextlib.contextmanager
    def serving(self):
        flags = ["--listen-http", self.address, "--visitor-request-limit-burst", "100000"]
        with running([os.environ["NTFY"], "serve", *flags], stderr=subprocess.DEVNULL):
            eventually("ntfy", lambda: DIRECT.open(f"http://{self.address}/v1/health"))
            yield self

    def last(self, words):
        """The latest notification with these words, once there is one that no test has taken."""

        def look():
            events = [json.loads(line) for line in DIRECT.open(f"{self.topic}/json?poll=1")]
            return [event for event in events if words in event.get("message", "") and event["id"] not in self.taken]

        found = eventually(f"a notification of {words!r}", look)
        self.taken.update(event["id"] for event in found)
        return found[-1]


class Outside(http.server.ThreadingHTTPServer):
    """A download stops half-way until `flowing` is set. `ranges` has the start of each resumed one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), OutsideRequest)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.flowing, self.ranges = threading.Event(), []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class OutsideRequest(http.server.BaseHTTPRequestHandler):
    FILE = "wikipedia_en_ray_charles_maxi_2023-09.zim"

    def log_message(self, *_):
        pass

    def do_GET(self):
        root, path, archive = self.server.url, urllib.parse.urlsplit(self.path).path, RAY_CHARLES.read_bytes()
        if path == f"/{self.FILE}":
            with contextlib.suppress(ConnectionError):
                return self.download(archive)
        results = [{"url": f"{root}/canberra", "title": "Canberra"}] if "Australia" in self.path else []
        body = {
            "/search": json.dumps({"results": results, "unresponsive_engines": []}),
            "/canberra": "<!doctype html><html lang=en><title>Canberra &lt;u&gt;guide&lt;/u&gt;</title><article><p>"
            "Canberra is the capital city of Australia &lt;img src=x onerror=alert(1)&gt;.</p></article></html>",
            "/catalog": "<feed><entry><title>Ray Charles</title><summary>His life and records</summary>"
            f'<link type="application/x-zim" href="/{self.FILE}.meta4" length="{len(archive)}"/></entry></feed>',
            f"/{self.FILE}.meta4": f"<metalink><file><size>{len(archive)}</size><url>{root}/{self.FILE}</url>"
            f'<hash type="sha-256">{hashlib.sha256(archive).hexdigest()}</hash></file></metalink>',
        }.get(path, "")
        self.begin(200, {"Content-Type": "text/html", "Content-Length": len(body)})
        self.wfile.write(body.encode())

    def download(self, archive):
        first, _, last = self.headers.get("Range", "bytes=0-").removeprefix("bytes=").partition("-")
        first, last = int(first), int(last or len(archive) - 1)
        self.server.ranges += [first] if first else []
        part = {"Content-Range": f"bytes {first}-{last}/{len(archive)}", "Content-Length": last + 1 - first}
        self.begin(206 if "Range" in self.headers else 200, part)
        for at in range(first, last + 1, 1000):
            if at > len(archive) / 2:
                self.server.flowing.wait(0.2)
            self.wfile.write(archive[at : min(at + 1000, last + 1)])

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
