"""A Tk text widget that underlines errors and completes words.

Tab takes the first suggestion. A right click on an underlined word offers fixes.
"""

import tkinter as tk
from functools import partial

from predictor import Edit, Predictor


class PredictingText(tk.Text):
    def __init__(self, parent: tk.Misc, predictor: Predictor) -> None:
        super().__init__(parent, wrap="word", undo=True)
        self.predictor = predictor
        self.suggestions = tk.StringVar(self)
        self.tag_configure("error", underline=True, foreground="firebrick")
        self.tag_configure("doubt", underline=True)
        self.bind("<KeyRelease>", lambda _: self.refresh())
        self.bind("<Tab>", lambda _: self.complete())
        self.bind("<<ContextMenu>>", self._show_fixes)

    def refresh(self) -> None:
        words = self.predictor.complete(self.get("1.0", "insert"))
        self.suggestions.set("   ".join(word.text for word in words))
        for tag in ("error", "doubt"):
            self.tag_remove(tag, "1.0", "end")
        for edit in self._edits():
            self.tag_add("error" if edit.sure else "doubt", _index(edit.start), _index(edit.end))

    def complete(self) -> str:
        cursor = len(self.get("1.0", "insert"))
        for word in self.predictor.complete(self.get("1.0", "end"), k=1, cursor=cursor):
            self._put(word.start, word.end, f"{word.text} ")
        return "break"  # or Tk would type the tab too

    def fixes_at(self, index: str) -> tk.Menu:
        menu = tk.Menu(self, tearoff=False)
        offset = len(self.get("1.0", index))
        for edit in self._edits():
            if edit.start <= offset <= edit.end:
                for word in filter(None, (edit.replacement, *edit.alternatives)):
                    put = partial(self._put, edit.start, edit.end, word)
                    menu.add_command(label=word, command=put)
                menu.add_command(label="Add to my words", command=partial(self._add, edit.original))
        return menu

    def _show_fixes(self, event: tk.Event) -> None:
        self.fixes_at(f"@{event.x},{event.y}").tk_popup(event.x_root, event.y_root)

    def _edits(self) -> list[Edit]:
        return self.predictor.check(self.get("1.0", "end"))

    def _put(self, start: int, end: int, text: str) -> None:
        self.replace(_index(start), _index(end), text)
        self.refresh()

    def _add(self, word: str) -> None:
        self.predictor.add_word(word)
        self.refresh()


def _index(offset: int) -> str:
    return f"1.0 + {offset} chars"


if __name__ == "__main__":
    window = tk.Tk()
    window.title("predictor")
    editor = PredictingText(window, Predictor.load())
    tk.Label(window, textvariable=editor.suggestions, anchor="w").pack(side="bottom", fill="x")
    editor.pack(fill="both", expand=True)
    editor.focus()
    window.mainloop()
