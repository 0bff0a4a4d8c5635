"""Google Cloud's application default credentials, for Vertex."""

import threading
from typing import Any

import google.auth
from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import Request

from gridweave.models.failures import CallError, Cause

_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]


class GoogleLogin:
    def __init__(self) -> None:
        self._credentials: Any = None
        self._lock = threading.Lock()

    def headers(self) -> dict[str, str]:
        """Blocks while it fetches a token, which lasts an hour."""
        with self._lock:
            try:
                self._credentials = credentials = self._credentials or google.auth.default(_SCOPES)[0]
                if not credentials.valid:
                    credentials.refresh(Request())
            except GoogleAuthError as error:
                cause = Cause.PASSING if isinstance(error, TransportError) or error.retryable else Cause.LOGIN
                raise CallError(cause, str(error.args[0])) from None
        billed = {"x-goog-user-project": credentials.quota_project_id} if credentials.quota_project_id else {}
        return {"authorization": f"Bearer {credentials.token}", **billed}
