"""What every screen is made with. Each feature has its own screens."""
