"""Sources turn outside formats into signals. Raw input goes no further than here."""
