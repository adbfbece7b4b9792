"""Correcting word by word."""
