"""The Python side of cardcheck's protocol. Nothing here is for a game to import."""
