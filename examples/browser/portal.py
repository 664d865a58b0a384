"""A supplier's portal to log in to: python3 portal.py [PORT]"""

import secrets
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

COOKIE = "session=" + secrets.token_hex()
LOGIN = """<!doctype html><title>Log in</title><form method="post">
<label>User <input name="user"></label>
<label>Password <input name="password" type="password"></label>
<button>Log in</button></form>"""
INVOICES = """<!doctype html><title>Invoices</title><table>
<tr><th>Number<th>Due<th>Amount
<tr><td>A-101<td>2027-01-15<td>120.00
<tr><td>A-102<td>2027-02-01<td>75.50
</table>"""


class Portal(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((INVOICES if COOKIE in self.headers.get("Cookie", "") else LOGIN).encode())

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(303)
        if form == {"user": ["ada"], "password": ["correct-horse"]}:
            self.send_header("Set-Cookie", COOKIE + "; HttpOnly")
        self.send_header("Location", "/")
        self.end_headers()


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8099), Portal)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
