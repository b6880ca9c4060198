"""AdaBoost: stumps that vote, each fitted to the rows that the others got wrong."""
