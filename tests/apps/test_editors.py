"""Real editors, set up with the very lines that the manual prints."""

import os
import re
import subprocess
import sys
import sysconfig

import pytest

from predictor import Profile
from support.needs import ROOT, require

TEXT = "😀 I beleive that Mr Zorblatski is here.\n"

NEOVIM = """
local function until_(what, holds) assert(vim.wait(120000, holds, 20), what) end
local function marks(count)
  until_(count .. " marks", function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end
local function keys(typed) vim.api.nvim_input(typed) end
local function choose(mark, title)
  vim.ui.select = function(items, options, chosen)
    for _, item in ipairs(items) do
      if options.format_item(item):find(title, 1, true) then return chosen(item) end
    end
  end
  vim.api.nvim_win_set_cursor(0, { mark.lnum + 1, mark.col })
  vim.cmd("normal z=")
end

local first = marks(2)[1]
assert(vim.fn.getline(1):sub(first.col + 1, first.end_col) == "beleive")
choose(first, 'to "believe"')
choose(marks(1)[1], "to your word list")
marks(0)

-- The menu needs insert mode, which lasts only while the main loop runs.
vim.api.nvim_create_autocmd("CompleteChanged", {
  once = true,
  callback = function() keys("<C-y><Esc>:wq<CR>") end,
})
keys("oThank you very m<C-x><C-o>")
"""

# In batch mode Emacs has no command loop, so what it would do between keys is called directly.
FLYSPELL = """
(defun marked ()
  (flyspell-buffer)
  (sort (mapcar (lambda (o) (buffer-substring (overlay-start o) (overlay-end o)))
                (seq-filter #'flyspell-overlay-p (overlays-in (point-min) (point-max))))
        #'string<))
(find-file "a.txt")
(cl-assert flyspell-mode)
(cl-assert (equal (marked) '("Zorblatski" "beleive")) t)
(let ((flyspell-large-region 1)) (cl-assert (equal (marked) '("Zorblatski" "beleive")) t))
(goto-char (point-min))
(search-forward "bele")
(flyspell-auto-correct-word)
(search-forward "Zorb")
(cl-letf (((symbol-function 'ispell-command-loop)
           (lambda (_miss _guess word &rest _) (ispell-send-string (concat "*" word "\\n")) nil)))
  (ispell-word))
(cl-assert (null (marked)) t)
(goto-char (point-max))
(insert "It is much better then that.\\n")
(cl-letf (((symbol-function 'ispell-command-loop) (lambda (miss &rest _) (car miss))))
  (ispell-buffer))
(save-buffer)
"""

EGLOT = """
(defun marks (count)
  (with-timeout (120 (error "No %d marks" count))
    (while (progn (flymake-start) (accept-process-output nil 0.1)
                  (/= count (length (flymake-diagnostics))))))
  (sort (mapcar #'flymake-diagnostic-beg (flymake-diagnostics)) #'<))
(defun choose (at title)
  (cl-letf (((symbol-function 'completing-read)
             (lambda (_ items &rest _)
               (seq-find (lambda (each) (string-search title each)) (all-completions "" items)))))
    (goto-char at)
    (call-interactively #'eglot-code-actions)
    (eglot--signal-textDocument/didChange)))
(setq eglot-sync-connect 120 last-nonmenu-event ?x)
(find-file "a.txt")
(run-hooks 'post-command-hook)
(choose (car (marks 2)) "believe")
(choose (car (marks 1)) "to your word list")
(marks 0)
(save-buffer)
"""


def printed(language):
    return re.findall(
        rf"(?s)```{language}\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8")
    )


@pytest.fixture
def edit(tmp_path):
    """edit(*command) runs an editor on a.txt, and gives the file and the words that were added."""

    def edit(*command):
        path = tmp_path / "a.txt"
        path.write_text(TEXT, "utf-8")
        environment = {name: value for name, value in os.environ.items() if "XDG_" not in name} | {
            "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
            "HOME": str(tmp_path),
            "LC_ALL": "C.UTF-8",
        }
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, input=b"", capture_output=True, timeout=300
        )
        assert done.returncode == 0, done.stderr.decode()[:3000]
        with Profile(os.environ["PREDICTOR_PROFILE"]) as profile:
            return path.read_text("utf-8"), profile.words()

    return edit


def test_neovim(edit, program, tmp_path):
    (tmp_path / "init.lua").write_text(printed("lua")[0])
    (tmp_path / "steps.lua").write_text(NEOVIM)
    steps = (
        "lua local ok, why = pcall(dofile, 'steps.lua') if not ok then print(why) vim.cmd'cq' end"
    )
    text, words = edit(program("nvim"), "--headless", "-n", "-u", "init.lua", "a.txt", "-c", steps)
    assert text == TEXT.replace("beleive", "believe") + "Thank you very much\n"
    assert words == ["Zorblatski"]


def emacs(program, folder, setup, steps):
    head = ";; -*- lexical-binding: t; coding: utf-8 -*-\n(require 'cl-lib)(package-initialize)\n"
    (folder / "steps.el").write_text(head + setup + steps, "utf-8")
    return program("emacs"), "--batch", "-l", "steps.el"


def test_emacs_with_flyspell(edit, program, tmp_path):
    text, words = edit(*emacs(program, tmp_path, printed("elisp")[0], FLYSPELL))
    assert text == TEXT.replace("beleive", "believe") + "It is much better than that.\n"
    assert words == ["Zorblatski"]


def test_emacs_with_eglot(edit, program, tmp_path):
    probe = subprocess.run(emacs(program, tmp_path, "(require 'eglot)", ""), cwd=tmp_path)
    require(probe.returncode == 0, "Eglot (in Debian, elpa-eglot)")
    text, words = edit(*emacs(program, tmp_path, printed("elisp")[1], EGLOT))
    assert (text, words) == (TEXT.replace("beleive", "believe"), ["Zorblatski"])


def test_the_example_widget(program):
    pytest.importorskip("tkinter")
    steps = """
from editor_widget import *
editor = PredictingText(tk.Tk(), Predictor.load())
editor.insert("1.0", "😀 I beleive it. Thank you very m")
editor.complete()
assert editor.get(*editor.tag_ranges("error")) == "beleive"
editor.fixes_at("1.7").invoke(0)
assert editor.get("1.0", "end") == "😀 I believe it. Thank you very much \\n"
"""
    command = [program("xvfb-run"), "-a", sys.executable, "-B", "-c", steps]
    subprocess.run(command, cwd=ROOT / "examples", check=True, timeout=300)
