"""The parts of the hearing benchmark, which the fitting script shares."""
