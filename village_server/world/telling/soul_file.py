"""The owner's file for one soul: changing it without loss."""

from pathlib import Path

import tomlkit
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from village_server import files
from village_server.errors import ConflictError, StorageError, VillageError
from village_server.story.content.reading import read_as
from village_server.story.content.souls import Soul, file_of, original
from village_server.story.terms import Speaker
from village_server.world.toml_lists import edit_list

SET_ASIDE = ".set-aside"
HEADING = "# Whatever is not given here is as in the original.\n"


class SoulFile:
    def __init__(self, folder: Path, who: Speaker) -> None:
        self.path, self._original = file_of(folder, who), original(who)
        self.version = files.version_of(self.path)
        self._held: Soul | None = None
        self.fault: str | None = None
        if self.path.exists():
            try:
                self._held = read_as(Soul, self.path, context=self._original)
            except VillageError as error:
                self.fault = str(error)

    def save(self, soul: Soul, version: str) -> None:
        """Only what differs is written. A faulty file is first copied aside."""
        self._refuse_unless(version)
        before = files.read_text(self.path) if self.path.exists() else HEADING
        try:
            text = self._amended(before, soul)
        except (TOMLKitError, ValidationError, VillageError):
            text = self._amended(HEADING, soul)
        if self.fault:
            files.write_text(self._aside, before)
        try:
            self.path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise StorageError(f"{self.path.parent} cannot be made: {error.strerror}.") from None
        files.write_text(self.path, text)

    def restore(self, version: str) -> None:
        self._refuse_unless(version)
        try:
            if self.path.exists():
                self.path.replace(self._aside)
        except OSError as error:
            raise StorageError(f"{self.path} cannot be set aside: {error.strerror}.") from None

    @property
    def _aside(self) -> Path:
        return self.path.with_name(self.path.name + SET_ASIDE)

    def _refuse_unless(self, version: str) -> None:
        if version != self.version:
            raise ConflictError("This soul has been changed elsewhere since it was read.")

    def _amended(self, text: str, soul: Soul) -> str:
        """It is read back as any file would be, so that what cannot be is never written."""
        document = tomlkit.parse(text)
        keys = {key.casefold(): key for key in document}
        for field, value in soul:
            key, held = keys.get(field), self._held if field in keys else self._original
            if held is not None and getattr(held, field) == value:
                continue
            if isinstance(listed := document.get(key or field), Array) and isinstance(value, list):
                edit_list(listed, value)
            else:
                document[key or field] = value
        amended = tomlkit.dumps(document)
        Soul.model_validate(files.parse_toml(amended, self.path), context=self._original)
        return amended
