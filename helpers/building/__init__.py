"""`build`: run a lesson or a problem set, try it on its checks, and save it."""
