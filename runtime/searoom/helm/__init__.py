"""Proposers: route following, the classical planner, and what the policy sees."""
