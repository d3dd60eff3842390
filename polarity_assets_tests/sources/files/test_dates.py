from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polarity_assets.errors import PolarityError


@pytest.fixture(scope="session")
def published(read):
    def published(*dates, **options):
        text = "date;title\n" + "".join(f"{day};Up\n" for day in dates)
        rows = read("news", text, "published_on published_at", ticker="A", **options)
        return [row[:10] if row.endswith("None") else row[11:] for row in rows]

    return published


@pytest.mark.parametrize(
    "spelling",
    [
        *["2018-03-13", "2018/3/13", "20180313", "13.03.2018", "3/13/18", "13-Mar-18", "13MAR2018"],
        *[
            "Tuesday, March 13th, 2018",
            "Mar. 13, 2018",
            "the 13th of March, 2018",
            "2018-03-13 00:00:00",
            "3/13/2018 12:00 AM",
        ],
        *["43172", "1520899200", "1520899200000", "20180313.0", "２０１８-03-13"],
    ],
)
def test_dates(published, spelling):
    assert published(spelling) == ["2018-03-13"]


@pytest.mark.parametrize(
    "spelling",
    [
        *["2018-03-13T01:30:00Z", "2018-03-13 02:30+01", "2018-03-13T07:00:00.000+0530", "20180313T013000Z"],
        *["Tue, 13 Mar 2018 01:30:00 GMT", "Mar 12, 2018 9:30 p.m. ET", "13.03.2018 02:30 CET"],
        *["2018-03-13 10:30 Asia/Tokyo", "Tue Mar 13 2018 02:30:00 GMT+0100 (Central European Time)"],
        *["Tue Mar 13 01:30:00 +0000 2018", "1520904600", "1520904600000", "1520904600000000000"],
        *[" 9:30  PM ET Mon, 12 March 2018", "Published: March 12, 2018 at 9:30 p.m. ET", "1.5209046e+12"],
        *["Tue 13 Mar 2018 01.30 GMT", "03/13/2018 | 02:30am CET", "March 13, 20181:30 AM UTC"],
        *[
            "Updated Mon, Mar 12, 2018, 6:30 PM PDT",
            "Mar-12-18 09:30PM Eastern Time",
            "13 Mar 2018 2:30 (CET)",
            "Mar 12, 2018,09:30pm EDT",
            "March 12, 2018 9:30 PM Eastern Daylight Time",
            "Tue, Mar 13, 2018, 2:30 AM GMT+1 4 min read",
            "March 12, 2018 9:30 PM EDTUpdated 2 days ago",
            "MARCH 13, 2018 / 1:30 AM UTC / UPDATED A YEAR AGO",
            "Published Mon, Mar 12 20189:30 PM EDT",
            "Updated: Mar 13, 2018, 07:00 AM (GMT+5:30)",
            "Tuesday 13 March 2018 01:30, GMT",
            "/Date(1520904600000)/",
        ],
    ],
)
def test_times(published, spelling):
    assert published(spelling) == ["2018-03-13 01:30:00"]


@given(
    moment=st.datetimes(datetime(1980, 1, 1), datetime(2060, 1, 1), timezones=st.just(UTC)),
    quarters=st.integers(-48, 56),
    pattern=st.sampled_from(
        ["%Y-%m-%dT%H:%M:%S.%f%z", "%a, %d %b %Y %H:%M:%S.%f %z", "%B %d, %Y %I:%M:%S.%f %p %z"]
    ),
)
def test_any_offset_gives_the_same_instant(published, moment, quarters, pattern):
    local = moment.astimezone(timezone(timedelta(minutes=15 * quarters)))
    assert published(local.strftime(pattern), "2018-03-13T09:41Z")[0] == str(moment.replace(tzinfo=None))


@settings(max_examples=40)
@given(
    days=st.lists(st.dates(date(1980, 1, 1), date(2060, 1, 1)), min_size=1, max_size=3),
    pattern=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y-%m-%d", "%m-%d-%y"]),
)
def test_day_and_month_are_read_rightly_or_asked_about(published, days, pattern):
    written, expected = [day.strftime(pattern) for day in days], list(map(str, days))
    assert published(*written, date_format=pattern) == expected
    try:
        assert published(*written) == expected
    except PolarityError as error:
        assert f'--date-format "{pattern}"' in str(error)


def test_one_date_anywhere_in_the_file_settles_the_order(read):
    text = "date,title\n" + f"01/02/2018,{'x' * 100_000}\n" * 100 + "13/02/2018,Up\n"
    assert read("news", text, "published_on", ticker="A")[0] == "2018-02-01"


@pytest.mark.parametrize(
    ("written", "options", "expected"),
    [
        ("01/02/2018", {"date_format": "DD/MM/YYYY"}, "2018-02-01"),
        ("01/02/2018 9h30", {"date_format": "%m/%d/%Y %Hh%M", "timezone": "utc"}, "2018-01-02 09:30:00"),
        ("2018-07-02 00:30", {"timezone": "Europe/Berlin"}, "2018-07-01 22:30:00"),
        ("2018-07-02 00:00", {"timezone": "Europe/Berlin"}, "2018-07-02"),
        ("2018-07-02 00:10Z", {"timezone": "Europe/Berlin"}, "2018-07-02 00:10:00"),
        ("2018-07-02 09:30 IST", {"timezone": "Asia/Kolkata"}, "2018-07-02 04:00:00"),
        ("July 2, 2018, noon ET", {}, "2018-07-02 16:00:00"),
        ("2018-07-02 09:30", {"timezone": "-04:00"}, "2018-07-02 13:30:00"),
    ],
)
def test_options_settle_what_the_file_leaves_open(published, written, options, expected):
    assert published(written, **options) == [expected]


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["01/02/2018"], '"%d/%m/%Y" for 1 February 2018, or --date-format "%m/%d/%Y" for 2 January 2018'),
        (["13/02/2018", "02/13/2018"], "row 3.*does not fit the dates above it, which are day first"),
        (["2018-03-13 09:30"], "row 2.*no time zone.*--timezone"),
        (["2018-03-13 09:30 CST"], "ambiguous.*--timezone"),
        *(
            ([bad], "row 2.*not a date")
            for bad in ["2018-02-30", "soon", "2018", "2018-03-13 25:00Z", "March 2018"]
        ),
    ],
)
def test_refusals(published, dates, message):
    with pytest.raises(PolarityError, match=message):
        published(*dates)


@pytest.mark.parametrize("time", ["09:30", "9:30 AM", "093000", "2018-03-13 09:30"])
def test_the_time_may_have_a_column_of_its_own(read, time):
    text = f"ticker,date,time,title\nA,2018-03-13,{time},Up\n"
    assert read("news", text, "published_at", timezone="UTC") == ["2018-03-13 09:30:00"]


@pytest.mark.parametrize(
    ("header", "options", "hour"),
    [
        ("timestamp_utc,other", {}, "09"),
        ("Date (ET),other", {}, "13"),
        ("timestamp_utc,other", {"timezone": "Europe/Berlin"}, "08"),
    ],
)
def test_a_columns_name_may_give_its_zone(read, header, options, hour):
    text = f"{header},title\n2018-03-13 09:30,,Up\n"
    assert read("news", text, "published_at", ticker="A", **options) == [f"2018-03-13 {hour}:30:00"]


def test_midnight_in_parquets_own_zone_is_that_day(read, tmp_path):
    midnight = pa.array([datetime(2018, 3, 13, tzinfo=ZoneInfo("Europe/Berlin")), None])
    pq.write_table(pa.table({"date": midnight, "title": ["Up", "Up"], "close": [1, None]}), tmp_path / "a")
    assert read("news", tmp_path / "a", "published_on", ticker="A") == ["2018-03-13", "None"]
    assert read("prices", tmp_path / "a", "date", ticker="A")[0] == "2018-03-13"


@pytest.mark.parametrize(
    "written", ["2018-03-13 00:00:00+01:00", "2018-03-12T23:00:00Z", "1520895600", "13/03/2018 17:30"]
)
def test_a_prices_date_is_the_exchanges(read, written):
    assert read("prices", f"date,close\n{written},1\n", "date", ticker="ADS.DE") == ["2018-03-13"]


def test_styles_may_be_mixed_in_a_column(published):
    written = ["2018-03-13", "Mar 13, 2018", "13.03.2018", "01.03.2018", "3/13/2018", "3/1/2018"]
    assert [day[5:] for day in published(*written)] == ["03-13"] * 3 + ["03-01", "03-13", "03-01"]


@pytest.mark.parametrize("block_size", [16, 1000])
@pytest.mark.parametrize(
    "text",
    [
        "date,title\nMar-14-24 02:03PM,Up\n09:45AM,Up\nMar-13-24 09:45PM,Up\n01:10AM,Up\n",
        "date,time,title\n2024-03-14,14:03,Up\n,09:45,Up\n2024-03-13,21:45,Up\n,01:10,Up\n",
    ],
)
def test_a_time_alone_takes_the_date_above_it(read, monkeypatch, text, block_size):
    monkeypatch.setattr("polarity_assets.sources.files.decoding.BLOCK_BYTES", block_size)
    times = read("news", text, "published_at", ticker="A", timezone="UTC")
    assert [time[8:16] for time in times] == ["14 14:03", "14 09:45", "13 21:45", "13 01:10"]


def test_rows_under_today_are_left_out_however_many(published, warnings):
    written = ["Today 07:10AM", *["06:10AM"] * 5, "2 hours ago", "Mar-14-24 02:03PM"]
    assert published(*written, timezone="UTC") == ["2024-03-14 14:03:00"]
    assert "Left out 7 of 8 rows" in warnings[0]


def test_many_combining_marks_are_not_normalised(published, warnings):
    assert published("2018-03-13", "1" + "\u0301\u0316" * 200_000) == ["2018-03-13"]
    assert "not a date" in warnings[0]


@pytest.fixture(scope="session")
def is_timed(read):
    def is_timed(*times):
        rows = [f"{time};Item {number}\n" for number, time in enumerate(times)]
        found = read("news", "date;title\n" + "".join(rows), "published_on published_at", ticker="A")
        assert all(row.startswith("2024-03-13") for row in found if row.endswith("None"))
        return [not row.endswith("None") for row in found]

    return is_timed


REAL = [f"2024-03-13T{hour:02}:{minute}:00Z" for hour in range(24) for minute in (17, 42)]
PLACEHOLDERS = [
    *["2024-03-13T00:00:00Z", "2024-03-13 00:00:00 UTC", "1710288000", "2024-03-13 00:00:00+09:00"],
    *["Wed, 13 Mar 2024 07:00:00 GMT", "2024-03-13T08:00:00Z", "2024-03-13T04:00Z", "2024-03-13 23:59:59Z"],
]


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
def test_placeholder_times_are_dates_in_all_or_part_of_a_file(is_timed, placeholder):
    assert is_timed(placeholder) == [False]
    assert is_timed(*[placeholder] * 5, *REAL) == [False] * 5 + [True] * len(REAL)
    assert all(is_timed(placeholder, *REAL))


def test_news_that_waits_on_disk_keeps_its_order(is_timed, monkeypatch):
    monkeypatch.setattr("polarity_assets.sources.files.decoding.BLOCK_BYTES", 40)
    assert is_timed(PLACEHOLDERS[0], *REAL, PLACEHOLDERS[0]) == [False, *[True] * len(REAL), False]


def test_midnight_stays_a_time_where_other_whole_hours_are_as_common(is_timed):
    assert all(is_timed(*[f"2024-03-13T{hour:02}:00:00Z" for hour in range(24)] * 5))


def test_one_item_at_midnight_for_several_stocks_stays_timed(read):
    rows = [f"{ticker},2024-03-13T00:00Z,Up\n" for ticker in "ABC"] + ["D,2024-03-13T09:41Z,Down\n"]
    assert "None" not in read("news", "ticker,date,title\n" + "".join(rows), "published_at")
