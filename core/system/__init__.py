"""All that differs between Windows, macOS and Linux. Outside it, only the sandbox may ask which this is.

The kit loads this package with the standard library alone, so a library is imported where it is used.
"""
