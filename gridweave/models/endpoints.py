"""From settings to the models to call: where each is, and which key it may be sent."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from gridweave.addresses import destination
from gridweave.errors import InputError
from gridweave.models.providers import DEFAULT_GEMINI, DEFAULT_LOCAL, PROVIDERS, own_address
from gridweave.settings import REFLECTION_MODEL, Settings

_ACTING, _REFLECTING = "GRIDWEAVE_", "GRIDWEAVE_REFLECTION_"
_EFFORTS = ("low", "medium", "high")

KeySource = Literal["the environment", ".env"]


@dataclass(frozen=True)
class Address:
    url: str
    """Never holds credentials: those of the setting are in `login`."""
    login: tuple[str, str] | None = field(default=None, repr=False)
    from_dotenv: bool = field(default=False, compare=False)
    api_version: str | None = None
    """Azure's, for the query of each request."""


@dataclass(frozen=True)
class Key:
    variable: str
    value: str = field(repr=False)
    source: KeySource = "the environment"


GOOGLE_LOGIN = Key("Google Cloud's default credentials", "")


@dataclass(frozen=True)
class Price:
    """Per million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    address: Address
    key: Key | None
    price: Price | None
    concurrency: int
    max_tokens: int | None
    stall_seconds: float
    requests_per_minute: float | None
    effort: str | None
    """Of reasoning. None leaves it to the model."""
    prefix: str = field(compare=False)
    """Of the variables that set it, so that an error can name the right one."""

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def is_local(self) -> bool:
        return self.provider == "local"

    def describe(self) -> dict[str, str | None]:
        """Safe to store and to show."""
        return {
            "model": self.name,
            "base_url": self.address.url or None,
            "key_variable": self.key.variable if self.key else None,
        }

    def redact(self, text: str, shortest: int = 1) -> str:
        """`text` without this endpoint's secrets, of those that have at least `shortest` characters."""
        for secret in (self.key and self.key.value, self.address.login and self.address.login[1]):
            if secret and len(secret) >= shortest:
                text = text.replace(secret, "[redacted]")
        return text


def endpoints(settings: Settings) -> tuple[Endpoint, Endpoint]:
    """The acting and the reflecting endpoint, which are one object unless reflection has settings of its own."""
    name = acting_model(settings)
    if name == DEFAULT_LOCAL and settings.get("GRIDWEAVE_BASE_URL") and not settings.get("GRIDWEAVE_MODEL"):
        raise InputError("GRIDWEAVE_BASE_URL is set, but no model to ask there. Set GRIDWEAVE_MODEL, as in openai:ID.")
    acting = _endpoint(settings, _ACTING, name, None)
    if not any(settings.get(_REFLECTING + name) for name in ("MODEL", "BASE_URL", "API_KEY")):
        return acting, acting
    reflecting = _endpoint(settings, _REFLECTING, settings.get(REFLECTION_MODEL) or acting.name, acting)
    _require_consent_to_reflect(settings, acting, reflecting)
    return acting, acting if reflecting == acting else reflecting


def unused_keys(settings: Settings) -> dict[str, str]:
    """The providers whose key is set, each with its variable, when the local model runs only for want of a choice."""
    if settings.get("GRIDWEAVE_MODEL") or acting_model(settings) != DEFAULT_LOCAL:
        return {}
    return {name: key for name, each in PROVIDERS.items() for key in each.key_variables if settings.get(key)}


def _require_consent_to_reflect(settings: Settings, acting: Endpoint, reflecting: Endpoint) -> None:
    """Reflection sees the code too, so `.env` cannot add a second service to the one that the user chose."""
    added_by_file = "GRIDWEAVE_MODEL" in settings.trusted and REFLECTION_MODEL not in settings.trusted
    if not added_by_file or reflecting.is_local or reflecting.address == acting.address:
        return
    variable = f"{_REFLECTING}BASE_URL"
    if not settings.get(variable) and (elsewhere := destination(variable, reflecting.address.url)):
        settings.consents.require(REFLECTION_MODEL, settings.dotenv[REFLECTION_MODEL], elsewhere)


def acting_model(settings: Settings) -> str:
    """Its name alone, which needs no address and no consent."""
    has_key = any(map(settings.get, PROVIDERS["gemini"].key_variables))
    return settings.get("GRIDWEAVE_MODEL") or (DEFAULT_GEMINI if has_key else DEFAULT_LOCAL)


def _endpoint(settings: Settings, prefix: str, name: str, acting: Endpoint | None) -> Endpoint:
    provider, model = _split_name(f"{prefix}MODEL", name)
    local = provider == "local"
    sibling = acting if acting and acting.provider == provider else None
    address, key = Address(""), None
    if not local:
        given = _address(settings, f"{prefix}BASE_URL", provider)
        address = given or (sibling.address if sibling else Address(own_address(settings, provider)))
        key = _key(settings, prefix, provider, address, sibling)
    return Endpoint(
        provider=provider,
        model=model,
        address=address,
        key=key,
        price=_price(settings, f"{prefix}PRICE") or (sibling.price if sibling and sibling.model == model else None),
        concurrency=settings.positive_int("GRIDWEAVE_CONCURRENCY") or (1 if local else 8),
        max_tokens=settings.positive_int("GRIDWEAVE_MAX_TOKENS"),
        stall_seconds=_positive_number(settings, "GRIDWEAVE_STALL_SECONDS") or PROVIDERS[provider].stall_seconds,
        requests_per_minute=_positive_number(settings, "GRIDWEAVE_REQUESTS_PER_MINUTE"),
        effort=_effort(settings),
        prefix=prefix,
    )


def _split_name(variable: str, name: str) -> tuple[str, str]:
    provider, _, model = (part.strip() for part in name.partition(":"))
    provider = provider.lower()
    if provider == "local":
        return provider, _local_source(variable, model or DEFAULT_LOCAL.removeprefix("local:"))
    if provider not in PROVIDERS or not model:
        forms = ", ".join(f"{each}:" for each in PROVIDERS)
        raise InputError(f"{variable} must be one of {forms} followed by a model's id, not {name!r}.")
    if provider in ("gemini", "vertex") and not re.fullmatch(r"(\w+/)?\w[\w.-]*", model):  # it becomes part of a URL
        raise InputError(f"{variable} does not hold a Gemini model's id, as in {DEFAULT_GEMINI}: {name!r}.")
    return provider, model


def _local_source(variable: str, model: str) -> str:
    if model.lower().endswith(".gguf"):
        file = Path(model).expanduser().absolute()
        if not file.is_file():
            raise InputError(f"{variable} names the file {file}, which does not exist.")
        return str(file)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        raise InputError(f"{variable} must be local:OWNER/REPOSITORY or local:FILE.gguf, not 'local:{model}'.")
    return model


def _address(settings: Settings, variable: str, provider: str) -> Address | None:
    if not (value := settings.get(variable)):
        return None
    # The value is not quoted back, since it may hold a password.
    invalid = InputError(
        f"{variable} must be an http:// or https:// address, as in http://host:8080/v1, with no query but api-version."
    )
    try:
        parts = urlsplit(value)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise invalid
    except ValueError:
        raise invalid from None
    query = re.fullmatch(r"(?:api-version=([\w.-]+))?", parts.query)
    if not query or parts.fragment or " " in value or not value.isprintable():
        raise invalid
    path = re.sub(r"/(chat/completions|responses|messages)$", "", parts.path.rstrip("/"))
    if not path and provider in ("ollama", "lmstudio"):
        path = "/v1"
    url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    login = None if parts.username is None else (unquote(parts.username), unquote(parts.password or ""))
    from_dotenv = variable not in settings.trusted and url != PROVIDERS[provider].address
    return Address(url, login, from_dotenv, api_version=query[1])


def _key(settings: Settings, prefix: str, provider: str, address: Address, sibling: Endpoint | None) -> Key | None:
    own = PROVIDERS[provider]
    sources: dict[KeySource, dict[str, str]] = {"the environment": settings.trusted, ".env": settings.dotenv}
    if address.from_dotenv:
        del sources["the environment"]

    def find(*variables: str) -> Key | None:
        found = (
            Key(name, held[name], source) for source, held in sources.items() for name in variables if name in held
        )
        return next(found, None)

    key = find(f"{prefix}API_KEY")
    # A key that stands beside an address in `.env` is for that address, even when the environment names another.
    beside = settings.dotenv.get(f"{prefix}BASE_URL")
    if key and key.source == ".env" and beside and not _same_server(beside, address.url):
        key = None
    if not key and sibling and sibling.address == address:
        key = sibling.key
    if not key and provider == "vertex" and own.address != address.url == own_address(settings, provider):
        return GOOGLE_LOGIN
    if not key and own.key_variables and _same_server(address.url, own.address):
        key = find(*own.key_variables)
        if not key:
            where = " in .env, beside the address" if address.from_dotenv else ""
            login = " GOOGLE_CLOUD_PROJECT would use your gcloud login instead." if provider == "vertex" else ""
            raise InputError(
                f"Each {provider}: model needs a key. Set {own.key_variables[0]} or {prefix}API_KEY{where}.{login}"
            )
    if key and key is not GOOGLE_LOGIN and not re.fullmatch(r"[!-~]+", key.value):
        raise InputError(f"{key.variable} holds a space or a character that no key has. Copy the key again.")
    return key


def _same_server(one: str, other: str) -> bool:
    def origin(url: str) -> tuple[str, str | None, int | None]:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)

    try:
        return origin(one) == origin(other)
    except ValueError:
        return False


def _effort(settings: Settings) -> str | None:
    value = settings.get("GRIDWEAVE_REASONING_EFFORT")
    if value and value.lower() not in _EFFORTS:
        raise InputError(f"GRIDWEAVE_REASONING_EFFORT must be one of {', '.join(_EFFORTS)}, not {value!r}.")
    return value and value.lower()


def _price(settings: Settings, variable: str) -> Price | None:
    if not (value := settings.get(variable)):
        return None
    amounts = [_number(part.strip().removeprefix("$")) for part in re.split("[,/]", value)]
    if len(amounts) != 2 or not all(amount >= 0 for amount in amounts):
        raise InputError(
            f"{variable} must be the prices of a million input and output tokens, as in 0.30,2.50, not {value!r}."
        )
    return Price(*amounts)


def _positive_number(settings: Settings, variable: str) -> float | None:
    value = settings.get(variable)
    if value and not _number(value) > 0:
        raise InputError(f"{variable} must be a number above 0, not {value!r}.")
    return float(value) if value else None


def _number(text: str) -> float:
    """NaN, which fails every comparison, for anything but a plain decimal."""
    return float(text) if re.fullmatch(r"\d*\.?\d+", text) else math.nan
