import pytest

from minutewise import InputError
from minutewise.filters import Filters


@pytest.mark.parametrize(
    ("filters", "admitted"),
    [
        ({"after": "2024-03-05"}, True),
        ({"before": "2024-03-05"}, False),
        ({"after": "2024-03-05T11:00:00+01:00", "before": "2024-03-06"}, True),
        ({"after": "2024-03-05T10:00:01"}, False),
        ({"folder": "sales/"}, True),
        ({"folder": "sale"}, False),
        ({"meeting": "sales/emea/weekly"}, True),
        ({"meeting": "weekly"}, False),
    ],
)
def test_a_meeting_is_admitted_by_its_date_folder_and_name(filters, admitted):
    assert Filters(**filters).admits("sales/emea/weekly", "2024-03-05T10:00:00Z") == admitted


def test_speakers_match_by_whole_words():
    speakers = ["Ann Lee", "LEE, Ánn (Sales)", "Joanna Fleet", "Ann", None]
    assert list(filter(Filters(speaker="ann lee").admits_speaker, speakers)) == speakers[:2]


def test_what_is_no_date_is_refused():
    with pytest.raises(InputError, match="2024-03-05"):
        Filters(after="05/03/2024")
