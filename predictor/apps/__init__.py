"""The front ends. They use the public names of `predictor`, and `checker`, `prose` and `files`.

Start with `cli`, which holds every command and leads to the rest:

- `repl`: the typing prompt and the editor.
- `check` checks many files at once, and reports on them.
- `lsp` and `ispell` serve text editors.
- `service` answers search queries and checks documents over HTTP.
- `shell` corrects quoted text on a command line.
- `imports`, `exit_status` and `terminal`: how every program starts, ends and prints safely.
"""
