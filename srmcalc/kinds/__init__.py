"""The kinds of problem. Each is a module or a folder, and is listed in `registry`."""
