"""Any classifier: tables of items, thresholds and typed matrices."""
