"""The language server, `predictor lsp`.

Read in this order:

- `server`: one handler for each method of the protocol.
- `session`: the open files, and the settings that each is checked by.
- `workspace`: where on disk a document belongs.
- `buffer`: a file's text and findings, updated block by block.
- `diagnostics`, `actions` and `completion`: the replies.
- `positions` and `transport`: the editor's column units, and messages as bytes.
"""
