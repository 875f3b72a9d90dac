"""The HTTP service, `predictor serve`. docs/service.md describes it.

Read in this order:

- `app`: the routes. `schemas` builds their replies, and `error_replies` their refusals.
- `middleware` and `metrics`: the fast path for short queries, and the counting of requests.
- `languagetool`: the routes that check whole documents.
- `server`, `worker` and `settings`: starting and ending the workers.
- `connections`: the bounds on what one client may hold.
- `reloading`: the model and the named catalogues, and replacing them while the workers run.
- `search_page`: the demonstration page.
"""
