"""Finds the operations that a mutant can affect, so that a test sends it no others."""

import ast
import inspect
from functools import cache

import port

CARRIER_MODULES = {"pipe_lines", "stream_files", "carrier_tolerances"}
CARRIER_OPERATIONS = {"line.read", "line.write", "file.read", "file.write"}


def get_layer_operations(mutants):
    """Returns the operations of the carriers, of the envelopes, or of both."""
    layers = {mutant.module_name in CARRIER_MODULES for mutant in mutants}
    return [name for name in port.adapter.OPERATIONS if (name in CARRIER_OPERATIONS) in layers]


@cache
def build_call_graph():
    """Maps each "module.name" that the port defines to the names that its definition uses."""
    graph = {}
    for module in (port.adapter, port.msg, port.pipe_line, port.rs, port.stream_file):
        for definition in ast.parse(inspect.getsource(module)).body:
            if isinstance(definition, ast.FunctionDef | ast.ClassDef):
                graph[f"{module.__name__}.{definition.name}"] = {
                    f"{module.__name__}.{node.id}"
                    if isinstance(node, ast.Name)
                    else ast.unparse(node)
                    for node in ast.walk(definition)
                    if isinstance(node, ast.Name | ast.Attribute)
                }
    return graph


@cache
def find_reachable_functions(operation):
    graph = build_call_graph()
    reachable = set()
    pending = {f"adapter.{port.adapter.OPERATIONS[operation].__name__}"}
    while pending:
        reachable |= pending
        pending = {callee for name in pending for callee in graph.get(name, ())} - reachable
    return reachable


def get_affected_operations(mutant):
    """A function that no operation calls is part of the adapter's loop, which affects them all."""
    operations = get_layer_operations([mutant])
    affected = [
        [operation for operation in operations if target in find_reachable_functions(operation)]
        or operations
        for target in mutant.patches
    ]
    return [operation for operation in operations if any(operation in some for some in affected)]
