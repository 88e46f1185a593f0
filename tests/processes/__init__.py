"""Tests of real processes: servers, workers, Redis and PostgreSQL."""
