import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zlib import crc32

import pytest
import trustme

from stylo_utils.corpora import downloads


class Publisher(BaseHTTPRequestHandler):
    """Serves `content`. Each of `cuts` ends one answer after so many bytes; None, before any."""

    def do_GET(self):
        server, version = self.server, f'"{crc32(self.server.content)}"'
        server.ranges.append(self.headers["Range"])
        cut = server.cuts.pop(0) if server.cuts else len(server.content)
        if cut is None:
            return
        status, start = server.statuses.pop(0) if server.statuses else server.status, 0
        if status == 200 and server.resumes and self.headers["If-Range"] == version:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            status = 206 if start < len(server.content) else 416
        self.send_response(status)
        headers = {"ETag": version, "Content-Length": len(server.content) - start}
        for name, value in (headers | server.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(server.content[start:][:cut])

    def log_message(self, *args):
        pass


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Starts local servers, for a downloader that has an empty cache and does not pause."""
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "PAUSES", (0,) * len(downloads.PAUSES))
    servers = []

    def start(content, certificate=None, **behaviour):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
        vars(server).update(content=content, status=200, resumes=True, headers={})
        vars(server).update({"ranges": [], "cuts": [], "statuses": [], **behaviour})
        if certificate:
            server.socket = tls(certificate).wrap_socket(server.socket, server_side=True)
        server.address = f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    def tls(kind):
        root, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        host = "elsewhere.example" if kind == "for another host" else "127.0.0.1"
        issued = root.create_child_ca().issue_cert(host)
        if kind == "without its intermediate":
            del issued.cert_chain_pems[1:]
        chain = [issued.private_key_pem, *issued.cert_chain_pems]
        (tmp_path / "server.pem").write_bytes(b"".join(pem.bytes() for pem in chain))
        context.load_cert_chain(tmp_path / "server.pem")
        if kind != "unknown":
            root.cert_pem.write_to_path(tmp_path / "root.pem")
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "root.pem"))
        return context

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
