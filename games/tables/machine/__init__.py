"""The rules of a table, as a pure state machine: a state, a command and the time give a new state and its effects.

Nothing here reads a database, a clock or a source of chance. The commands are in the other files of this package.
"""
