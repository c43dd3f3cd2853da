"""The options that name a data folder, and its keys."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from village_server.errors import VillageError

if TYPE_CHECKING:
    from village_server.store.keys import Keys

PATH = click.Path(path_type=Path)


def data_options(command: Callable[..., None]) -> Callable[..., None]:
    data = click.option("--data", type=PATH, help="The data folder.")
    config = click.option(
        "--config", type=PATH, envvar="VILLAGE_CONFIG", help="Instead of DATA/village.toml."
    )
    return data(config(command))


def open_keys(flags: dict[str, Any], may_be_new: bool = False) -> "Keys":
    from village_server.config import load_settings
    from village_server.store.database import FILE_NAME, open_database
    from village_server.store.keys import Keys

    folder = load_settings(**flags).data
    if not (may_be_new or (folder / FILE_NAME).exists()):
        raise VillageError(f"There is no village in {folder}. Check --data.")
    database = open_database(folder)
    click.get_current_context().call_on_close(database.close)
    return Keys(database)
