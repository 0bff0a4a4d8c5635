"""Proxies and certificates from the environment. Every proxy and server is on loopback."""

import asyncio
import ipaddress
import os
import socket
import ssl
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gridweave.errors import ProviderError
from gridweave.memory.server_index import connect as connect_to_qdrant
from gridweave.models.local.store import model_file
from tests.models.calls import error_of, pieces_of
from tests.support.provider import Provider, Raw

FAR = "http://model.invalid/v1"


@pytest.fixture(autouse=True)
def no_proxy_of_the_developers(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(params=["gemini", "openai", "anthropic"])
def env(request, provider):
    return provider.env(request.param)


async def test_a_socks_proxy_is_used(provider, connect, env, monkeypatch):
    hosts = []

    async def relay(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def socks(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\x05\x00")
        hosts.append((await reader.readexactly((await reader.readexactly(5))[4] + 2))[:-2])
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(provider.url).port)
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    provider.queue("ok")
    async with await asyncio.start_server(socks, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        assert (await pieces_of(connect(env, base_url=FAR)))[-1].text == "ok"
    assert hosts == [b"model.invalid"]


@pytest.mark.parametrize("scheme", ["http", "socks5", "ftp"])
async def test_a_proxy_that_cannot_be_used_is_named(connect, env, monkeypatch, scheme):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hunter2@127.0.0.1:{unanswered.getsockname()[1]}")
        error = await error_of(connect(env, base_url=FAR))
    assert "ALL_PROXY" in str(error) and "hunter2" not in str(error) and error.fatal


async def test_a_proxy_that_does_not_speak_socks_is_named(connect, env, monkeypatch):
    async def refuse(reader, writer):
        await reader.read(1)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        assert "ALL_PROXY" in str(await error_of(connect(env, base_url=FAR)))


@pytest.fixture
def secure(tmp_path):
    """A server with a certificate of its own making, which is in `server.pem`."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=loopback")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "server.pem").write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "server.pem")
    with Provider("ok", tls=context) as server:
        yield server


async def test_certificates(secure, connect, env, monkeypatch, tmp_path):
    error = str(await error_of(connect(env, base_url=secure.url)))
    assert "not trusted" in error and "SSL_CERT_FILE" in error
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    assert f"SSL_CERT_FILE names {tmp_path}" in str(await error_of(connect(env, base_url=secure.url)))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.pem"))
    assert (await pieces_of(connect(env, base_url=secure.url)))[-1].text == "ok"


def test_a_download_names_a_missing_certificate_file(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    with pytest.raises(ProviderError, match="SSL_CERT_FILE"):
        model_file("some/model", print)


def test_qdrant_on_this_machine_is_reached_directly(provider, monkeypatch):
    provider.pages["/collections/a/exists"] = Raw(b'{"result": {"exists": true}}', content_type="application/json")
    with Provider() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert connect_to_qdrant(provider.url).collection_exists("a")
