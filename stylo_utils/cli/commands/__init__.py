"""One module a command, with `arguments(parser)` and `run(args)`; its docstring is its help.

`run` imports what it needs, so that `stylo --help` stays quick.
"""
