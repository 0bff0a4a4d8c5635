"""A proxy on loopback that ends TLS, with a certificate of its own, and passes requests on as plain HTTP."""

import asyncio
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


@asynccontextmanager
async def tls_proxy(upstream, folder, *, tells_scheme):
    """Gives its address. With `tells_scheme` it adds `X-Forwarded-Proto`, as most proxies do."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    await asyncio.to_thread(
        subprocess.run, ["openssl", *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    # With one request to a connection, only the first head needs the header.
    added = b"Connection: close\r\n" + (b"X-Forwarded-Proto: https\r\n" if tells_scheme else b"")

    async def serve(from_client, to_client):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await from_client.readuntil(b"\r\n\r\n")
            from_server, to_server = await asyncio.open_connection("127.0.0.1", urlsplit(upstream).port)
            to_server.write(head[:-2] + added + b"\r\n")
            await asyncio.gather(_pass_on(from_client, to_server), _pass_on(from_server, to_client))
        to_client.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=context)
    try:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()


async def _pass_on(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()
