"""The benchmarks behind `pbctool bench`."""
