"""Evaluation beyond the matrix: rules, analysis, ranking, agreement, adjudication and reports."""
