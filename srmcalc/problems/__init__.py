"""Problems, and reading them from options, YAML files and tables."""
