"""Named data: examples, downloads and the simulator."""
