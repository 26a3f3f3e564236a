"""A court's abbreviation is composed from its name, or from CourtListener's id."""

import pytest

from modeling_memsum.structure.case.court_names import abbreviate, court_ids
from modeling_memsum.structure.case.court_tables import STATES


@pytest.mark.parametrize(
    ("name", "key", "abbreviation"),
    [
        ("Supreme Court of the United States", "scotus", "U.S."),
        ("United States Court of Appeals for the Second Circuit", "ca2", "2d Cir."),
        ("Circuit Court of Appeals, Eighth Circuit", "ca8", "8th Cir."),
        ("United States Court of Appeals, District of Columbia Circuit", "cadc", "D.C. Cir."),
        ("District of Columbia Court of Appeals", "dc", "D.C."),
        ("District Court, District of Columbia", "dcd", "D.D.C."),
        ("United States District Court, S.D.N.Y.", "nysd", "S.D.N.Y."),
        ("District Court, N. D. West Virginia", "wvnd", "N.D. W. Va."),
        ("United States District Court for the District of South Dakota", "sdd", "D.S.D."),
        ("United States District Court, Western District of Washington", "wawd", "W.D. Wash."),
        ("District Court of the Virgin Islands", "vid", "D.V.I."),
        ("United States Bankruptcy Court, M.D. Florida", "flmb", "Bankr. M.D. Fla."),
        ("United States Bankruptcy Appellate Panel for the First Circuit", "bap1", "B.A.P. 1st Cir."),
        ("United States Tax Court", "tax", "T.C."),
        ("United States Court of Appeals for Veterans Claims", "cavc", "Vet. App."),
        ("United States Court of Appeals for the Armed Forces", "armfor", "C.A.A.F."),
        ("Court of Appeals of New York", "ny", "N.Y."),
        ("Supreme Court, Kings County, New York", "nysupct", "N.Y. Sup. Ct."),
        ("Supreme Court, Appellate Division, Third Department", "nyappdiv", "N.Y. App. Div."),
        ("Court of Appeals of Maryland", "md", "Md."),
        ("Court of Appeal of Louisiana, First Circuit", "lactapp", "La. Ct. App."),
        ("Court of Appeals, Fifth District of Texas at Dallas", "texapp", "Tex. App."),
        ("Missouri Court of Appeals, Eastern District", "moctapp", "Mo. Ct. App."),
        ("Kansas City Court of Appeals, Missouri", "moctapp", "Mo. Ct. App."),
        ("Criminal Court of Appeals of Oklahoma", "oklacrimapp", "Okla. Crim. App."),
        ("U.S. District Court, Eastern Dist. of Mich.", "mied", "E.D. Mich."),
        ("Supreme Court of Pennsylvania, Middle District", "pa", "Pa."),
        ("Supreme Court of Appeals of West Virginia", "wva", "W. Va."),
        ("Intermediate Court of Appeals of Hawai‘i", "hawapp", "Haw. Ct. App."),
        ("Court of Civil Appeals of Oklahoma", "oklacivapp", "Okla. Civ. App."),
        ("Appellate Court of Connecticut", "connappct", "Conn. App. Ct."),
        ("Court of Common Pleas, Washington County, Ohio", "ohioctcompl", "Ohio Ct. Com. Pl."),
        ("Supreme Court of Puerto Rico", "prsupreme", "P.R."),
    ],
)
def test_a_name_and_an_id_give_the_abbreviation(name, key, abbreviation):
    assert abbreviate(name) == court_ids()[key] == abbreviation


def test_every_state_has_a_supreme_court_and_a_federal_one():
    for name, (state, _) in STATES.items():
        assert abbreviate(f"Supreme Court of {name}") == ("N.Y. Sup. Ct." if state == "N.Y." else state)
        assert abbreviate(f"United States District Court, District of {name}") in (f"D. {state}", f"D.{state}")


def test_the_year_tells_apart_two_courts_of_one_name():
    assert [abbreviate("Court of Appeals of Kentucky", year=year) for year in (1950, 1990)] == ["Ky.", "Ky. Ct. App."]


@pytest.mark.parametrize("name", ["Supreme Court", "United States District Court", "Supreme Court of Alderland"])
def test_a_court_of_no_known_place_is_not_guessed(name):
    assert abbreviate(name) is None
