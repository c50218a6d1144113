"""Mutation testing of the codec. docs/develop/testing.md has the method."""
