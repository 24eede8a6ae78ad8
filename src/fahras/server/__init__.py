"""The HTTP service and the editor that it serves."""
