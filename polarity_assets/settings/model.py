"""All settings together."""

from pydantic import Field

from polarity_assets.settings import MethodName
from polarity_assets.settings.labels import LabelSettings
from polarity_assets.settings.paper import PaperSettings
from polarity_assets.settings.reaction import ReactionSettings
from polarity_assets.settings.scorer import ScorerSettings
from polarity_assets.settings.section import Section
from polarity_assets.settings.sources import SourcesSettings
from polarity_assets.settings.vectors import VectorSettings


class Settings(Section):
    """Settings of this polarity home. A line that starts with # shows the default."""

    method: MethodName = Field("reaction", description='How polarity is learned: "reaction" or "paper".')
    sources: SourcesSettings = Field(default_factory=SourcesSettings)
    reaction: ReactionSettings = Field(default_factory=ReactionSettings)
    paper: PaperSettings = Field(default_factory=PaperSettings)
    vectors: VectorSettings = Field(default_factory=VectorSettings)
    labels: LabelSettings = Field(default_factory=LabelSettings)
    scorer: ScorerSettings = Field(default_factory=ScorerSettings)
