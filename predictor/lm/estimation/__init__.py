"""From text to a model: count the n-grams, smooth the counts, and learn capitals.

Start with pipeline.py, which runs the steps. Then read counting.py, smoothing.py with discounts.py
(the formulas), estimator.py (which applies a formula to every order) and truecasing.py. The other
modules each serve one option: parameters.py, tuning.py, cutoffs.py, count_tables.py and, for a
cluster, dask_counting.py, sharding.py and dask_training.py.
"""
