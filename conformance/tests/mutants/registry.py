"""Declares mutants of the example port.

    @common("rs.trim", pipe("a\\x1c"))
    def trim_python(trim, text):
        '''One line that describes the mistake.'''

This declares `trim-python`. Its function stands in for `rs.trim`, and receives the displaced
function before the usual arguments. The requests after the target are an example: on the last one,
the mutant and the port part ways.
"""

from functools import partial, wraps

import port

MUTANTS = {}


class Mutant:
    def __init__(self, function, kind, example):
        self.name = function.__name__.replace("_", "-")
        self.description = function.__doc__
        self.module_name = function.__module__.removeprefix("topics.")
        self.kind = kind
        self.example = example
        self.patches = {}

    def also(self, *targets):
        """Decorates a function that stands in for more of the port, as part of this mutant."""
        return lambda function: self.patches.update(dict.fromkeys(targets, function))

    def apply(self):
        for target, function in self.patches.items():
            module_name, name = target.split(".")
            module = getattr(port, module_name)
            setattr(module, name, partial(function, getattr(module, name)))

    def listing(self):
        entry = {
            "name": self.name,
            "kind": self.kind,
            "description": self.description,
            "replaces": list(self.patches),
        }
        if self.kind == "tolerated":
            entry["tolerance"] = self.name
        return entry


def declare(kind, targets, *example):
    """Several targets, separated by spaces, share the one function."""

    def register(function):
        mutant = Mutant(function, kind, example)
        mutant.also(*targets.split())(function)
        if MUTANTS.setdefault(mutant.name, mutant) is not mutant:
            raise ValueError(f"two mutants are named {mutant.name}")
        return mutant

    return register


def attach_state(state):
    """Passes `state`, which persists between calls, to a function as a keyword argument."""
    return lambda function: wraps(function)(partial(function, state=state))


# A common or rare mutant must give exactly one finding, with the hint that expected.py lists.
common = partial(declare, "common")
rare = partial(declare, "rare")
# A subtle mutant only has to be killed.
subtle = partial(declare, "subtle")
# A tolerated mutant passes with one warning, and an equivalent one with none.
tolerated = partial(declare, "tolerated")
equivalent = partial(declare, "equivalent")
