"""What there is to talk about. Each module offers the scripts that suit a moment."""
