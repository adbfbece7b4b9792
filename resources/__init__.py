"""Data shipped with Postille: tagger, tagsets, samples, translations, icons and templates."""

from pathlib import Path

FOLDER = Path(__file__).parent
