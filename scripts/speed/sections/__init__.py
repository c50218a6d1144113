"""The parts of scripts/bench. Every module here is one, and they run in the order of their names.

A module defines `measure(rounds: int) -> Table`, which also builds what it needs. Tables with one
title are joined.
"""
