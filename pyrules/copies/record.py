"""What a copy remembers of the standard files that it was given, so an upgrade can tell them from the DM's work."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from pyrules.copies import config_text
from pyrules.copies.standard import CONFIG, fingerprint, standard_files
from pyrules.errors import RulesError

RECORD = ".pyrules.json"
FORMAT = 1
# Release 1.0.0 left no record in its copies, so this is the one that it would have left.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")

Fingerprints = dict[str, list[str]]


@dataclass(frozen=True)
class Record:
    """For each file, and each setting of mkdocs.yml, the fingerprints that count as unchanged."""

    release: str
    files: Fingerprints
    settings: Fingerprints

    @classmethod
    def of(cls, release: str, files: dict[str, bytes], config: str) -> Self:
        return cls(
            release,
            {path: [fingerprint(content)] for path, content in files.items()},
            {key: [fingerprint(text.encode())] for key, text in config_text.settings(config).items()},
        )

    @classmethod
    def of_source(cls, handbook: Path) -> Self:
        """For a copy of a whole repository, which has no record of its own."""
        return cls.of("0", standard_files(handbook), (handbook / CONFIG).read_text("utf-8"))

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] <= FORMAT:
                files, settings = (
                    {key: [*known] for key, known in stored[part].items()} for part in ("files", "settings")
                )
                return cls(str(stored["release"]), files, settings)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RulesError(
                f"{file} is damaged. Put back an earlier one. Or delete it, and whatever is in doubt will be kept."
            ) from None
        raise RulesError(f"{file} is from a later release of pyrules. Install that one, or a newer.")

    def written(self) -> bytes:
        note = "Kept by pyrules upgrade, to tell the standard files from your own. Leave it as it is."
        return json.dumps({"note": note, "format": FORMAT, **asdict(self)}, indent=1, sort_keys=True).encode() + b"\n"
