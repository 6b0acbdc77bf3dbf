"""A mirror on loopback that serves a look-alike of every public file."""

import hashlib
import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from grnapp.resources.organisms.catalogue import ORGANISMS
from grnapp.resources.real_examples import REAL_EXAMPLES
from tests.resources import look_alikes

# Python runs this as it starts, so that a server or a command expects the look-alikes' checksums.
REPINNING = """
import dataclasses
from grnapp.resources import downloads

def repinned(file, *others, fetch=downloads.fetch, pins={pins}):
    sha256 = file.sha256 and pins.get(file.url, file.sha256)
    return fetch(dataclasses.replace(file, sha256=sha256), *others)

downloads.fetch = repinned
"""


@cache
def files():
    """By address. A file that organisms share is about the first of them."""
    owned = [(name, source) for name, each in ORGANISMS.items() for source in each.sources]
    owned += [(each.organism, each.source) for each in REAL_EXAMPLES.values()]
    owned += [(name, needed) for name, source in owned for needed in source.needs]
    by_address = {}
    for name, source in owned:
        by_address.setdefault(source.address, []).append((source, name))
    return {address: look_alikes.content(users) for address, users in by_address.items()}


def repinning():
    pins = {address: hashlib.sha256(content).hexdigest() for address, content in files().items()}
    return REPINNING.format(pins=json.dumps(pins))


class Mirror(ThreadingHTTPServer):
    """`answers` replaces the file at each address that has this text in it: by other bytes, by a
    status such as 503, or by "cut" for a connection that breaks half-way."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.asked, self.headers = {}, [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = f"https:/{self.path}"
        self.server.asked.append(address)
        self.server.headers.append(dict(self.headers))
        usual = files().get(address, 404)
        answer = next((a for text, a in self.server.answers.items() if text in address), usual)
        if isinstance(answer, int):
            self.send_error(answer)
            return
        self.send_response(200)
        self.send_header("Content-Length", len(usual if answer == "cut" else answer))
        self.end_headers()
        self.wfile.write(usual[: len(usual) // 2] if answer == "cut" else answer)

    def log_message(self, *_):
        pass
