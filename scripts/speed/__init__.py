"""The code behind scripts/bench and scripts/budgets."""
