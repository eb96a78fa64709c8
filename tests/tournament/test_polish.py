from tournament.polish import fold, sort_key, tidy


def test_names_sort_in_polish_order():
    names = [
        "Bak",
        "Bąk",
        "bzowski",
        "Czech",
        "Ćwik",
        "Lis",
        "Lis-Wrona",
        "Lisek",
        "Łuczak",
        "Müller",
        "Śliwa",
        "Zych",
        "Żak",
    ]
    assert sorted(names[1::2] + names[::2], key=sort_key) == names


def test_folding_removes_every_polish_accent():
    assert fold("Zażółć GĘŚLĄ jaźń, Łuczak") == "zazolc gesla jazn, luczak"


def test_text_that_looks_the_same_is_stored_the_same():
    assert tidy(" Z\u0307ak\u00a0\u200b Anna\u202e\n") == "Żak Anna"
