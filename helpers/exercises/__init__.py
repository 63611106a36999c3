"""`check`, and the tools that a judge is written with. The judges are in notebooks/checks/."""
