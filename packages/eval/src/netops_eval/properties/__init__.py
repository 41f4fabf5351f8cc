"""What must hold of any answer: a change that should not matter never makes it worse."""
