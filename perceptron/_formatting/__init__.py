"""Values as text.

text.py      counts, and the values that error messages quote
formulas.py  numbers, vectors and equations
table.py     the table of steps, as text, HTML, Markdown or LaTeX
"""
