"""The summary of a run, and `run.check()`.

summary.py   why the loop stopped
rules.py     the perceptron algorithm, and the table of known bugs
replay.py    replays one rule against the recorded steps
passes.py    passes that repeat or skip rows
checker.py   combines those into the report of `run.check()`
messages.py  the text of that report
"""
