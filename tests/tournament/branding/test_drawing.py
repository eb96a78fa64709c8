import pytest

from tournament.branding.drawing import fitted, font


@pytest.mark.parametrize("text", ["Ala", "Zażółć gęślą jaźń " * 6, "Ґалина Їжакевич-Євтушенко", "W" * 120])
def test_text_fits_its_box_whole(text):
    lines, size = fitted(text, 400, 120, 60)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert len(lines) * size <= 120
    assert max(font(size).getlength(line) for line in lines) <= 400


def test_an_endless_word_is_broken_to_stay_readable():
    assert fitted("W" * 200, 900, 200, 60)[1] > 15


def test_signs_that_the_font_lacks_are_left_out():
    assert fitted("Turniej 🎲 gier", 900, 120, 60) == (["Turniej gier"], 60)
