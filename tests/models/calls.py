import pytest

from gridweave.errors import ProviderError
from gridweave.models.protocol import Image, Meter, Request

ASK = Request("Be brief.", "A button")
WITH_IMAGE = Request("Be brief.", "A button", Image(b"\x89PNG", "image/png"))


async def pieces_of(model, request=ASK, meter=None):
    return [piece async for piece in model.stream(request, meter or Meter())]


async def error_of(model, request=ASK, meter=None):
    with pytest.raises(ProviderError) as caught:
        await pieces_of(model, request, meter)
    return caught.value
