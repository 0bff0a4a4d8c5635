"""Pictures for the model."""

import base64

import filetype

from gridweave import limits
from gridweave.models.protocol import Image

_MEDIA_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")


def decode_image(text: str) -> Image:
    """From base64 or a data URL. Its bytes tell its type, whatever the URL claims."""
    try:
        data = base64.b64decode("".join(text.rpartition("base64,")[2].split()), validate=True)
    except ValueError:
        raise ValueError("is neither base64 nor a data URL") from None
    if len(data) > limits.IMAGE_BYTES:
        raise ValueError(f"is larger than the limit of {limits.IMAGE_BYTES // 1024**2} MB")
    media_type = filetype.guess_mime(data)
    if media_type not in _MEDIA_TYPES:
        raise ValueError("is not a PNG, JPEG, WebP or GIF picture")
    return Image(data, media_type)
