"""The camera's director: a scene and its events in, shots out. It has no clock and does no I/O.

Metres and stage seconds, Y up. A bearing is in radians: 0 points along +Z, and a quarter turn
along +X.
"""
