"""Takes in a mesh made elsewhere, such as an image-to-3D result, and makes it one of the cast."""
