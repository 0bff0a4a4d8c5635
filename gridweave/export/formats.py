"""What an export is."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Format = Literal["html", "vite", "shadcn"]


@dataclass(frozen=True)
class Document:
    name: str
    """Safe as a file's name, and in a header."""
    text: str


@dataclass(frozen=True)
class Folder:
    name: str
    files: Mapping[str, str | bytes]
    """The content of each, by its path in the folder."""

    def zipped(self) -> bytes:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as entries:
            for path, text in self.files.items():
                entry = zipfile.ZipInfo(f"{self.name}/{path}")
                entry.external_attr = 0o100644 << 16
                entries.writestr(entry, text, zipfile.ZIP_DEFLATED)
        return archive.getvalue()
