"""`tengen report`: measures the methods, and writes what it found."""
