import re

import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.settings.file import read_settings, settings_template
from polarity_assets.settings.model import Settings


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "polarity.toml").write_text(text, encoding=encoding)
    return read_settings(tmp_path / "polarity.toml")


def test_the_template_shows_the_real_defaults(tmp_path):
    template = settings_template({})
    uncommented = re.sub(r"^# ", "", template, flags=re.MULTILINE)
    assert "\nwindow_days = 2\n" in uncommented
    assert read(tmp_path, template) == read(tmp_path, uncommented, "utf-8-sig") == Settings()


def test_a_chosen_setting_is_written_out(tmp_path):
    assert read(tmp_path, settings_template({"paper.thresholds": [1, 5]})).paper.thresholds == [1, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[paper]\nwindow_day = 3", "Did you mean paper.window_days"),
        ("window_days = 3", "Did you mean paper.window_days"),
        ("[vector]\nseed = 3", "Did you mean vectors"),
        ("[paper]\nwindow_days = 0", "paper.window_days = 0 is not valid"),
        ("[paper]\nthresholds = [2, -4]", "paper.thresholds.1 = -4 is not valid"),
        ("[labels]\npolarity = 7", "5 or 9"),
        ("method = paper", "line 1"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, message):
    with pytest.raises(PolarityError, match=message):
        read(tmp_path, text)


def test_a_feeds_address_is_never_echoed(tmp_path):
    with pytest.raises(PolarityError, match=r"sources\.feeds\.0\.url") as raised:
        read(tmp_path, '[sources]\nfeeds = [{name = "wire", url = "ftp://a.test/?key=SECRET"}]')
    assert "SECRET" not in str(raised.value)
