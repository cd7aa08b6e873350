"""One folder a feature: its use cases, which never see Discord, and its screens in `ui`."""
