"""The `[agents]` table of the settings. `config.py` imports this, so it must stay light."""

from village_server.model import Model


class AgentSettings(Model):
    """At run time this is `desk.settings.agents`."""
