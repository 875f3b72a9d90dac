"""A real VS Code, served by code-server on loopback and driven by key presses in Chromium.

Each step waits for something on the screen, never for a time, so a busy machine only slows it.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

from support.needs import ROOT

PATIENCE = 120_000  # milliseconds
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "remote.autoForwardPorts": False,
    "scm.autoReveal": False,  # it would scroll the commit message box out of view
}


def packaged(folder):
    """Run `make vscode` on a copy of the sources, and give the package."""
    left_out = shutil.ignore_patterns("node_modules", "dist", "*.vsix")
    shutil.copytree(ROOT / "editors", folder / "editors", ignore=left_out)
    subprocess.run(["make", "-s", "-f", ROOT / "Makefile", "vscode"], cwd=folder, check=True)
    return folder / "editors" / "vscode" / "predictor.vsix"


def install_program(path):
    """Put a `predictor` command at a path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m predictor "$@"\n')
    path.chmod(0o755)


@contextmanager
def code_server(home, package, **settings):
    """Serve VS Code with the extension, and give its address. No `predictor` is on its PATH."""
    (home / "data" / "User").mkdir(parents=True)
    (home / "data" / "User" / "settings.json").write_text(json.dumps(SETTINGS | settings))
    program = shutil.which("code-server")
    folders = [os.path.dirname(program)]  # it needs the Node.js that it came with
    folders += [each for each in os.get_exec_path() if not shutil.which("predictor", path=each)]
    environment = {name: value for name, value in os.environ.items() if "XDG_" not in name} | {
        "HOME": str(home),
        "PATH": os.pathsep.join(folders),
        "EXTENSIONS_GALLERY": "{}",
        "PREDICTOR_PROFILE": str(home / "profile.db"),
    }
    command = [program, "--user-data-dir", home / "data"]
    command += ["--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", package], env=environment, check=True)
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            addresses = (re.search(r"listening on (http://\S+)", line) for line in server.stdout)
            yield next(filter(None, addresses))[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def window(address, folder, **page_options):
    """A window with a folder open. The browser can reach no other host."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(**page_options)
        page.set_default_timeout(PATIENCE)
        page.goto(f"{address}?folder={folder}")
        yield Window(page)


class Window:
    def __init__(self, page):
        self.page, self.press, self.type = page, page.keyboard.press, page.keyboard.type
        self.editor = page.locator(".monaco-editor.focused")
        self.lines = self.editor.locator(".view-line")
        self.marks = self.editor.locator(".squiggly-warning")
        self.hints = self.editor.locator(".squiggly-hint")
        self.ghost = self.editor.locator(".ghost-text-decoration")
        self.menu = page.locator(".suggest-widget.visible .monaco-list-row .label-name")
        self.actions = page.locator(".action-widget .monaco-list-row")

    def open(self, name):
        self.page.get_by_role("treeitem", name=name, exact=True).dblclick()
        expect(self.page.locator(".tab.active")).to_contain_text(name)
        expect(self.editor).to_be_visible()

    def shows(self, *lines):
        """Wait until the editor that has the focus holds these lines."""
        expect(self.lines).to_have_text(list(lines))

    def take_action(self, title):
        """Choose one of the fixes at the cursor, with the arrow keys."""
        wanted = self.actions.filter(has_text=title)
        for _ in range(PATIENCE // 5000):  # marks that arrive meanwhile cancel the request
            self.press("Control+.")
            with suppress(AssertionError):
                expect(wanted).to_be_visible(timeout=5000)
                break
        focused = self.actions.and_(self.page.locator(".focused"))
        for _ in range(self.actions.count()):
            if title in focused.inner_text():
                return self.press("Enter")
            self.press("ArrowDown")
        raise AssertionError(f"the arrow keys do not reach {title}")
