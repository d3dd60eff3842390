"""polarity.toml: one module per table."""

from typing import Literal

MethodName = Literal["reaction", "paper"]
