"""What every table of polarity.toml has in common."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Each field's description becomes its comment in a new polarity.toml."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)
