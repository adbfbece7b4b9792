"""Charts in the window's colours. pyqtgraph loads only when one is first shown."""
