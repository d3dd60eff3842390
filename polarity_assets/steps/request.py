"""What a build is asked to do, and what the last one did."""

from dataclasses import dataclass
from datetime import date

from polarity_assets.home_folder import HomeFolder
from polarity_assets.settings.file import read_settings
from polarity_assets.settings.model import Settings
from polarity_assets.warehouse.last_build import LastBuild, published_build


@dataclass(frozen=True)
class Request:
    settings: Settings
    method_name: str
    until: date | None = None
    every_month: bool = False

    @property
    def settings_json(self) -> str:
        """The settings that shape a dictionary. Those of the sources do not, and may hold keys."""
        return self.settings.model_dump_json(exclude={"sources", "scorer"})

    @classmethod
    def of(
        cls, home: HomeFolder, method: str | None = None, until: date | None = None, every_month: bool = False
    ) -> Request:
        """polarity.toml, overruled by the flags of `polarity build`."""
        settings = read_settings(home.settings_file)
        return cls(settings, method or settings.method, until, every_month)

    @classmethod
    def repeating(cls, build: LastBuild) -> Request:
        return cls(Settings.model_validate_json(build.settings), build.method, build.until)

    @classmethod
    def continuing(cls, home: HomeFolder, month: str = "") -> Request:
        """polarity.toml with the last build's flags, so that making one partition switches no method.

        Its --until does not hold for a later `month`, whose dictionary has to be that month's own.
        """
        request, last = cls.of(home), published_build(home)
        if last is None:
            return request
        method_was_edited = cls.repeating(last).settings.method != request.settings.method
        method = request.method_name if method_was_edited else last.method
        until = last.until if last.until and month <= f"{last.until:%Y-%m}" else None
        return cls(request.settings, method, until)
