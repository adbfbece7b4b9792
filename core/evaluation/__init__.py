"""Comparing layers: alignment, confusion, metrics, analysis, ranking and agreement."""
