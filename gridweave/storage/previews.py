"""Previews, kept as source code, so that they still open when the packages have changed."""

import secrets
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Engine, insert, select

from gridweave.check.location import ProjectLocation
from gridweave.check.verdict import Language
from gridweave.errors import NotFoundError
from gridweave.storage.tables import previews


@dataclass(frozen=True)
class Preview:
    id: str
    created_at: float
    language: Language
    hung: bool
    code: str
    screenshot: bytes | None
    place: ProjectLocation | None


class PreviewStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(
        self,
        code: str,
        language: Language,
        *,
        screenshot: bytes | None,
        hung: bool,
        place: ProjectLocation | None = None,
    ) -> str:
        # The id is the only permission that a preview asks for.
        preview = Preview(secrets.token_hex(16), time.time(), language, hung, code, screenshot, place)
        with self._engine.begin() as connection:
            connection.execute(
                insert(previews),
                vars(preview) | {"code": code.encode(errors="replace"), "place": place and place.model_dump_json()},
            )
        return preview.id

    def get(self, preview_id: str) -> Preview:
        with self._engine.connect() as connection:
            row = connection.execute(select(previews).where(previews.c.id == preview_id)).first()
        if row is None:
            raise NotFoundError(f"There is no preview {preview_id!r}.")
        fields: dict[str, Any] = row._asdict() | {
            "code": row.code.decode(),
            "place": row.place and ProjectLocation.model_validate_json(row.place),
        }
        del fields["run_id"]
        return Preview(**fields)
