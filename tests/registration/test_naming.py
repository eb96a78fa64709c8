import pytest

from registration.naming import seems_to_name


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Halina", "Haliny Halinie Halinę Haliną Halino"),
        ("Ola", "Oli Olę Olą Olu"),
        ("Ewa", "Ewy Ewie Ewę Ewą Ewo"),
        ("Marta", "Marty Marcie"),
        ("Monika", "Moniki Monice"),
        ("Kinga", "Kingę Kindze"),
        ("Robert", "Roberta Robercie"),
        ("Paweł", "Pawła Pawłowi Pawle"),
        ("Kacper", "Kacpra Kacprze"),
        ("Marek", "Marka Markiem"),
        ("Kowalski", "Kowalskiego Kowalscy"),
        ("Kozioł", "Kozła"),
        ("Stępień", "Stępnia"),
        ("Mucha", "Muchy Musze"),
        ("Kapusta", "Kapuście"),
    ],
)
def test_an_inflected_name_is_recognised(name, forms):
    assert [form for form in forms.split() if not seems_to_name(f"Telefon do {form}.", name, "")] == []


@pytest.mark.parametrize("name", ["Ola", "Ala", "Ewa", "Monika"])
def test_a_word_that_only_begins_alike_names_nobody(name):
    assert not seems_to_name("Olimpiada, ale ewentualnie o monetę", name, "")
