"""Opens the models that the settings name. Nothing heavy is imported or started before the first call."""

from collections.abc import Callable
from urllib.parse import urlsplit

from gridweave.models.endpoints import Endpoint, endpoints
from gridweave.models.pacing import Pacer
from gridweave.models.protocol import Model
from gridweave.models.providers import OLLAMA_PORT
from gridweave.models.retrying import RetryingModel
from gridweave.models.wire import Wire
from gridweave.settings import Settings


def open_models(settings: Settings, pacer: Callable[[Endpoint], Pacer] = Pacer) -> tuple[Model, Model]:
    """The acting and the reflecting model, which are one object unless reflection has settings of its own."""
    acting, reflecting = endpoints(settings)
    model = RetryingModel(acting, _open_wire, pacer(acting))
    return model, model if reflecting is acting else RetryingModel(reflecting, _open_wire, pacer(reflecting))


def _open_wire(endpoint: Endpoint) -> Wire:
    return import_wire(endpoint)(endpoint)


def import_wire(endpoint: Endpoint) -> Callable[[Endpoint], Wire]:
    """Slow the first time, since it imports the provider's SDK."""
    if endpoint.is_local:
        from gridweave.models.local.wire import LocalWire

        return LocalWire
    if endpoint.provider == "anthropic":
        from gridweave.models.anthropic import AnthropicWire

        return AnthropicWire
    if endpoint.provider in ("gemini", "vertex"):
        from gridweave.models.gemini import GeminiWire

        return GeminiWire
    # Ollama's chat-completions API drops an image, or the start of a long prompt, and says nothing.
    if endpoint.provider == "ollama" or urlsplit(endpoint.address.url).port == OLLAMA_PORT:
        from gridweave.models.ollama import OllamaWire

        return OllamaWire
    from gridweave.models.chat import ChatWire

    return ChatWire
