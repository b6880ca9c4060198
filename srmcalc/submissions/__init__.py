"""A class's answers, from a table or a folder of YAML copies. Nothing is dropped unreported."""
