"""One thin module a command. Each imports the mathematics only when run, so --help is quick."""
