"""The parts of the hearing benchmark, which the tests and the fitting script share."""
