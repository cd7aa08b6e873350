"""The process: the `nimbot` command, its settings, staying connected, and the demo."""
