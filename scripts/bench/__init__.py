"""The parts of the benchmark. Each prints a Markdown table."""
