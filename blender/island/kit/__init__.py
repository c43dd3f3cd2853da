"""The parts that buildings are made of. A wall faces -Y in its own frame."""
