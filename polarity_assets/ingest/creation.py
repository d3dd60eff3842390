"""Creates a home."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.settings.file import settings_template
from polarity_assets.warehouse.connections import writing


def create_home(path: Path, settings: Mapping[str, Any] | None = None) -> HomeFolder:
    """A new home with an empty store. `settings` has dotted names, such as `paper.window_days`."""
    home = HomeFolder(path.expanduser().resolve())
    if home.exists():
        raise PolarityError(f"{home.path} is already a polarity home. Use it, or name another with --home.")
    home.path.mkdir(parents=True, exist_ok=True)
    with writing(home):
        home.settings_file.write_text(settings_template(settings or {}), encoding="utf-8")
    return home
