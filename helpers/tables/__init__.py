"""Read a learner's own file, in three steps. docs/files.md has the rules.

`cells.open_grid` turns bytes into a grid of text. `guess.propose` says how to read the grid, as
a plain value with its questions. `read.apply` does as a proposal says, and guesses nothing.
"""
