"""Search queries: what a log teaches, "did you mean", and completion of whole queries."""
