"""One thin extension per feature: read the options, call a service, send a screen."""
