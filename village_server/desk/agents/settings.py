"""The `[agents]` table of the settings. `config.py` imports this, so it must stay light."""

from pydantic import Field

from village_server.model import Model


class AgentSettings(Model):
    """Tokens that all roles together may use in any 24 hours. Personal cases count apart."""

    daily_tokens: int = Field(default=500_000, ge=0, strict=True)
    personal_daily_tokens: int = Field(default=100_000, ge=0, strict=True)
