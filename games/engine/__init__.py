"""The rules of every game, in pure Python.

The browser runs these very files through Brython without its standard library, so they import
only each other. Time and randomness arrive as arguments, and nothing depends on set order.
"""
