"""What `threadkeep init` has gathered so far, and the two files that it becomes."""

import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import dotenv
import yaml

from bot.config import load as config
from bot.errors import SetupError

HEADER = "# Threadkeep's settings. Every key is optional, and `threadkeep doctor` checks them.\n"
SCHEMA = "config.schema.json"  # a checkout has it, and editors complete keys from it


@dataclass
class SetupDraft:
    file: Path
    asking: bool  # someone is there to answer questions
    checking: bool
    values: dict[str, dict[str, Any]]  # by section and key; what is empty is left out
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def env_file(self) -> Path:
        return self.file.with_name(".env")

    def config(self) -> config.Config:
        """The settings so far, with the THREADKEEP_ variables, which are honoured but not written."""
        return config.build(self._sections(), self.file)

    def keep(self, name: str, value: str) -> None:
        self.secrets[name], os.environ[name] = value.strip(), value  # checks read it where the bot will

    def drop(self, name: str) -> None:
        """Blank a secret that is set, or the one in an older `.env` would still be used."""
        if os.environ.get(name):
            self.keep(name, " ")  # unlike an empty one, this is not filled in from that file again

    def write(self) -> None:
        """Write the settings file and `.env`. Both are complete before either replaces an older one."""
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.file.parent, prefix=".init-") as folder:
                env, settings = Path(folder, "env"), Path(folder, "settings")
                self._write_env(env)
                settings.write_text(self._yaml())
                env.replace(self.env_file)
                settings.replace(self.file)
        except OSError as error:
            raise SetupError(
                f"Cannot write {self.file} ({error.strerror}): give --config a path that you can write to."
            ) from None

    def _write_env(self, path: Path) -> None:
        """Write the secrets to `path`, with the other lines of an older `.env`."""
        path.write_text(self.env_file.read_text("utf-8-sig") if self.env_file.exists() else "", "utf-8")
        for name, value in self.secrets.items():
            plain = re.fullmatch(r"[\w.-]*", value)  # `docker run --env-file` would keep the quotes
            dotenv.set_key(path, name, value, quote_mode="never" if plain else "always")
        path.chmod(0o600)

    def _yaml(self) -> str:
        schema = f"# yaml-language-server: $schema={SCHEMA}\n" if self.file.with_name(SCHEMA).exists() else ""
        sections = self._sections()
        return schema + HEADER + (yaml.safe_dump(sections, sort_keys=False) if sections else "")

    def _sections(self) -> dict[str, dict[str, Any]]:
        given = {name: {k: v for k, v in keys.items() if v} for name, keys in self.values.items()}
        return {name: keys for name, keys in given.items() if keys}
