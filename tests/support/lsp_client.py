"""The least of an editor: it talks to a real server, and knows nothing of its code."""

import json
import subprocess
import sys
import threading


class Client:
    def __init__(self, folder, encoding="utf-16", initialize=True):
        self.folder, self.notices = folder, []
        self.server = subprocess.Popen(
            [sys.executable, "-m", "predictor", "lsp"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
        )
        self._watchdog = threading.Timer(300, self.server.kill)
        self._watchdog.start()
        if initialize:
            self.initialize(capabilities={"general": {"positionEncodings": [encoding]}})

    def initialize(self, **params):
        usual = {"capabilities": {}, "rootUri": self.folder.as_uri()}
        self.capabilities = self.ask("initialize", **usual | params)["capabilities"]

    def close(self):
        self._watchdog.cancel()
        self.server.kill()
        self.server.communicate()

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def frame(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def tell(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        self.frame(json.dumps(message | ({"id": id} if id else {})).encode())

    def read(self):
        length = int(self.server.stdout.readline().split()[1])
        return json.loads(self.server.stdout.read(length + 2))

    def reply(self, method, **params):
        self.tell(method, "wanted", **params)
        while (message := self.read()).get("id") != "wanted":
            self.notices.append(message)
        return message

    def ask(self, method, **params):
        return self.reply(method, **params)["result"]

    def open(self, name, text, language=""):
        """Open a file of the folder, or a URI."""
        self.document = {"uri": name if ":" in name else (self.folder / name).as_uri()}
        item = self.document | {"languageId": language, "version": 1, "text": text}
        self.tell("textDocument/didOpen", textDocument=item)
        return self.diagnostics()

    def change(self, *changes):
        item = self.document | {"version": 2}
        self.tell("textDocument/didChange", textDocument=item, contentChanges=changes)
        return self.diagnostics()

    def at(self, method, line, character, trigger=1):
        position = {"line": line, "character": character}
        where = {"textDocument": self.document, "position": position}
        return self.ask(f"textDocument/{method}", **where, context={"triggerKind": trigger})

    def actions(self, range, **context):
        context = {"diagnostics": [], **context}
        method = "textDocument/codeAction"
        return self.ask(method, textDocument=self.document, range=range, context=context)

    def diagnostics(self):
        """The latest, once the server has dealt with all that was sent."""
        self.reply("nothing")
        published = [each for each in self.notices if "diagnostics" in each.get("params", ())]
        return published[-1]["params"]["diagnostics"]

    def wait_for_diagnostics(self, count):
        """Send nothing, until the server publishes this many of its own accord."""
        while len(found := self.read()["params"]["diagnostics"]) != count:
            pass
        return found


def span(line, start, end, last=None):
    return {
        "start": {"line": line, "character": start},
        "end": {"line": line if last is None else last, "character": end},
    }
