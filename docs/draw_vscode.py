"""Take docs/vscode.png in a real VS Code: python docs/draw_vscode.py"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.vscode_driver import code_server, install_program, packaged, window  # noqa: E402

LETTER = """Hello,

I have attached the the revised contract. The total is
higher then we agreed, as the invoice we recieved shows.

"""
LOOK = {
    "breadcrumbs.enabled": False,
    "editor.cursorBlinking": "solid",
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
}


def draw(home):
    (folder := home / "letters").mkdir()
    (folder / "reply.md").write_text(LETTER)
    install_program(home / ".local" / "bin" / "predictor")
    page = {"viewport": {"width": 760, "height": 400}, "device_scale_factor": 1.5}
    with (
        code_server(home, packaged(home), **LOOK) as address,
        window(address, folder, **page) as code,
    ):
        code.open("reply.md")
        expect(code.marks).to_have_count(3)
        code.press("Control+b")
        code.press("Control+End")
        code.type("Please send a corrected copy as soon ")
        expect(code.ghost).to_have_text("as possible")
        top = code.page.locator(".part.editor").bounding_box()
        code.page.screenshot(path=DOCS / "vscode.png", clip=top | {"height": 180})


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        draw(Path(scratch))
