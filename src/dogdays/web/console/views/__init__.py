"""Thin views, one module a part of the console."""
