"""Imports a club's past results and rosters from files, and exports its results.

`parsers` turns a file into games without using the database. `services.planning` compares those
with what the club has, `services.storing` writes the plan, and `services.lifecycle` runs these
steps. A variable or field named `batch` is an Import.
"""
