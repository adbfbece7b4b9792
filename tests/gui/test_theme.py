import pytest

from postille.gui.theme import DARK, LIGHT

# Each ink, with the backgrounds on which it is written.
PAIRS = {
    "ink": "window paper raised accent_wash error_wash heat highlight",
    "muted": "window paper accent_wash error_wash highlight",
    "accent": "window paper raised accent_wash highlight",
    "error": "window paper accent_wash highlight",
}


def luminance(colour):
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in colour.getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    ratios = {
        (ink, background): contrast(getattr(theme, ink), getattr(theme, background))
        for ink, backgrounds in PAIRS.items()
        for background in backgrounds.split()
    }
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}
