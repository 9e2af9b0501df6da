"""The parents' page: settings, the sound check and the children's records, in a browser."""
