"""What a language model is asked, and the checking of what it answers."""
