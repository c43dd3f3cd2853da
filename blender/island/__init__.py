"""The painted island: `python -m blender island`. Models are built with Z up and Y north."""
