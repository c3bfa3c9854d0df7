"""The experiments of the Aalborg report, repeated: a module for each of its chapters 11 to 13."""
