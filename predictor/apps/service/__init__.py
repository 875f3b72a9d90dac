"""The HTTP service for search boxes, `predictor serve`. docs/service.md describes it.

Read in this order:

- `app`: the routes. `schemas` builds their replies, and `error_replies` their refusals.
- `middleware` and `metrics`: the fast path for short queries, and the counting of requests.
- `server` and `settings`: starting the workers.
- `reloading`: replacing the model while they run.
- `search_page`: the demonstration page.
"""
