"""What a `Run` stores. Recording assumes no learning rule.

step_log.py  the row of each step, and w and b after each update
reader.py    a custom loop's w and b, as exact values
options.py   the options of `train`, and the row order that they select
run_data.py  all of those, with the dataset and the start
rate.py      the learning rate that the recorded updates show
"""
