"""`tengen export`. The files in `robot` are what it writes, so they import nothing from here."""
