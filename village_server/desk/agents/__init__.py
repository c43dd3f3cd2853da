"""What outside agents may do with a case."""
