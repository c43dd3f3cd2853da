"""The parts: what each kind of actor wishes to do, as steps."""
