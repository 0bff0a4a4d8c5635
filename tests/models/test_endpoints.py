import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridweave.errors import InputError
from gridweave.models.connect import import_wire, open_models
from gridweave.models.endpoints import GOOGLE_LOGIN, Price, endpoints
from gridweave.models.providers import DEFAULT_GEMINI, DEFAULT_LOCAL, PROVIDERS
from gridweave.settings import Settings

HERE, THERE = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"


def resolve(dotenv=None, **trusted):
    def named(variables):
        return {name if name.isupper() else f"GRIDWEAVE_{name.upper()}": value for name, value in variables.items()}

    return endpoints(Settings(named(trusted), named(dotenv or {})))


def test_the_default_is_local_without_a_key_and_gemini_with_one():
    local, _ = resolve()
    assert (local.name, local.concurrency) == (DEFAULT_LOCAL, 1)
    for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY"):
        gemini, _ = resolve(**{variable: "k"})
        assert (gemini.name, gemini.concurrency, gemini.key.variable) == (DEFAULT_GEMINI, 8, variable)
    assert resolve({"GOOGLE_API_KEY": "an app's"})[0].is_local


def test_an_address_from_dotenv_gets_only_a_key_from_dotenv():
    mine = {"GEMINI_API_KEY": "mine", "api_key": "mine-too"}
    assert resolve({"base_url": HERE}, **mine)[0].key is None
    assert resolve({"base_url": HERE, "api_key": "theirs"}, **mine)[0].key.value == "theirs"
    assert resolve({"reflection_base_url": HERE}, **mine)[1].key is None
    assert resolve({"base_url": HERE}, reflection_api_key="r", **mine)[1].key is None


@pytest.mark.parametrize("provider", ["gemini", "vertex", "anthropic", "openai", "openrouter"])
def test_a_providers_variable_goes_to_its_own_address_only(provider):
    [variable, *_], own = PROVIDERS[provider].key_variables, PROVIDERS[provider].address
    host, key = urlsplit(own).hostname, {variable: "k"}
    others = [
        HERE,
        f"http://{host}/v1",
        f"https://{host}:8443/v1",
        f"https://{host}.invalid",
        f"https://{host}@a.invalid",
    ]
    for address in others:
        assert resolve(model=f"{provider}:a", base_url=address, **key)[0].key is None
        assert resolve(key, model=f"{provider}:a", base_url=address)[0].key is None
        assert resolve(reflection_model=f"{provider}:a", reflection_base_url=address, **key)[1].key is None
    for address in (own, f"https://{host.upper()}:443/v1"):
        assert resolve(model=f"{provider}:a", base_url=address, **key)[0].key.variable == variable


def test_a_key_beside_an_address_in_dotenv_does_not_follow_another_address():
    dotenv = {"model": "openai:a", "base_url": HERE, "api_key": "k"}
    assert resolve(dotenv, base_url=THERE)[0].key is None
    assert resolve(dotenv, base_url=HERE)[0].key.source == ".env"


def test_reflection_inherits_from_the_same_provider_only():
    acting = {"model": "openai:a", "base_url": HERE, "api_key": "k", "price": "1,2"}
    _, same = resolve(**acting, reflection_model="openai:b")
    assert (same.address.url, same.key.value, same.price) == (HERE, "k", None)
    _, other = resolve(**acting, reflection_model="ollama:b:7b")
    assert (other.model, other.address.url, other.key) == ("b:7b", "http://localhost:11434/v1", None)


def test_the_acting_key_does_not_follow_reflection_to_another_address():
    for key in ("api_key", "OPENAI_API_KEY"):
        _, reflecting = resolve(model="openai:a", reflection_model="openai:b", reflection_base_url=THERE, **{key: "k"})
        assert reflecting.key is None


VALUES = {
    "model": ["openai:a", "gemini:a", "ollama:a"],
    "reflection_model": ["openai:b", "gemini:b", "ollama:b"],
    "base_url": ["http://127.0.0.1:1/{}"],
    "reflection_base_url": ["http://127.0.0.1:2/{}"],
    **{key: ["{}-" + key] for key in ("api_key", "reflection_api_key", "OPENAI_API_KEY", "GEMINI_API_KEY")},
}


def variables_from(source):
    choices = {name: st.sampled_from([each.format(source) for each in values]) for name, values in VALUES.items()}
    return st.fixed_dictionaries({}, optional=choices)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(variables_from("trusted"), variables_from("dotenv"))
def test_no_mix_of_sources_sends_a_key_astray(trusted, dotenv):
    try:
        acting, reflecting = resolve(dotenv, **trusted)
    except InputError:
        return
    for endpoint in (acting, reflecting):
        if endpoint.key and endpoint.address.url.endswith("dotenv"):
            assert endpoint.key.value.startswith("dotenv")
        if endpoint.key and not endpoint.key.variable.startswith("GRIDWEAVE_"):
            assert endpoint.address.url == PROVIDERS[endpoint.provider].address
    if acting.key and reflecting.key == acting.key and acting.key.variable == "GRIDWEAVE_API_KEY":
        assert reflecting.address == acting.address


def test_an_endpoint_shows_no_secret():
    endpoint, _ = resolve(model="openai:a", base_url="http://me:hunter2@127.0.0.1:1/v1/", api_key="secret")
    assert endpoint.describe() == {"model": "openai:a", "base_url": HERE, "key_variable": "GRIDWEAVE_API_KEY"}
    assert "hunter2" not in repr(endpoint)
    assert "secret" not in repr(endpoint)


@pytest.mark.parametrize("typed", ["http://127.0.0.1:1", f"{HERE}/", f"{HERE}/chat/completions"])
def test_an_address_may_be_typed_as_its_server_shows_it(typed):
    assert resolve(model="Ollama: qwen3", base_url=typed)[0].address.url == HERE


@pytest.mark.parametrize("typed", ["0.3,2.5", "$0.30 / $2.50", ".3, 2.5"])
def test_prices(typed):
    assert resolve(price=typed)[0].price == Price(0.3, 2.5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("model", each) for each in ("gpt-5", "claude:x", "openai:", "local:no.gguf", "local:../x", "gemini:a?b")),
        *(
            ("base_url", each)
            for each in ("localhost:1", "ftp://x", "http://x:port", "http://[", "http://x/?k=hunter2")
        ),
        *(("price", each) for each in ("1", "0,3,2,5", "-1,2", "nan,1")),
        ("reflection_model", "x"),
        ("reflection_price", "free"),
        ("api_key", "hunter2”"),
        ("api_key", "hunter2\nx: y"),
        ("concurrency", "0"),
        ("reasoning_effort", "hard"),
        ("base_url", "http://x/?api-version=1&k=hunter2"),
        ("max_tokens", "many"),
        ("stall_seconds", "inf"),
        ("requests_per_minute", "0"),
    ],
)
def test_a_bad_value_names_its_variable(name, value):
    with pytest.raises(InputError, match=f"GRIDWEAVE_{name.upper()}") as caught:
        resolve(**{"model": "ollama:a", "reflection_model": "ollama:b", name: value})
    assert "hunter2" not in str(caught.value)


def test_what_is_missing_is_named():
    with pytest.raises(InputError, match="OPENROUTER_API_KEY"):
        resolve(model="openrouter:a/b", OPENAI_API_KEY="another provider's")
    with pytest.raises(InputError, match="Set GRIDWEAVE_MODEL"):
        resolve(base_url=HERE)


@pytest.mark.parametrize("reflection", ["", DEFAULT_LOCAL])
def test_one_model_serves_both_roles(reflection):
    acting, reflecting = open_models(Settings({"GRIDWEAVE_REFLECTION_MODEL": reflection}))
    assert acting is reflecting


def test_ollama_is_spoken_to_in_its_own_api_under_any_name():
    at_ollama, elsewhere = (resolve(model="openai:a", base_url=url)[0] for url in (PROVIDERS["ollama"].address, HERE))
    assert (import_wire(at_ollama).__name__, import_wire(elsewhere).__name__) == ("OllamaWire", "ChatWire")


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":8080", "http://127.0.0.1:8080/v1"),
        ("[::]:8080", "http://[::1]:8080/v1"),
        ("gpu.invalid", "http://gpu.invalid:11434/v1"),
        ("https://gpu.invalid/ollama/", "https://gpu.invalid:443/ollama/v1"),
    ],
)
def test_ollama_is_where_its_own_variable_says(host, address):
    assert resolve(model="ollama:a", OLLAMA_HOST=host)[0].address.url == address
    assert resolve(model="ollama:a", OLLAMA_HOST=host, base_url=HERE)[0].address.url == HERE
    assert resolve({"OLLAMA_HOST": host}, model="ollama:a")[0].address.url == PROVIDERS["ollama"].address


@pytest.mark.parametrize(
    ("location", "host"),
    [("global", "aiplatform"), ("us-central1", "us-central1-aiplatform"), ("eu", "aiplatform.eu.rep")],
)
def test_a_google_login_goes_only_to_the_users_own_project(location, host):
    cloud = {"GOOGLE_CLOUD_PROJECT": "mine", "GOOGLE_CLOUD_LOCATION": location}
    acting, reflecting = resolve(model="vertex:a", reflection_model="vertex:b", **cloud)
    assert acting.address.url == f"https://{host}.googleapis.com/v1/projects/mine/locations/{location}"
    assert acting.key is reflecting.key is GOOGLE_LOGIN
    assert resolve(model="vertex:a", base_url=HERE, **cloud)[0].key is None
    assert resolve(model="vertex:a", reflection_base_url=HERE, **cloud)[1].key is None
    with pytest.raises(InputError, match="GOOGLE_CLOUD_PROJECT"):
        resolve(cloud, model="vertex:a")


@pytest.mark.parametrize("variable", ["OLLAMA_HOST", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"])
def test_a_bad_variable_of_a_providers_own_is_named(variable):
    with pytest.raises(InputError, match=variable):
        resolve(**{"model": "ollama:a", "reflection_model": "vertex:a", "GOOGLE_CLOUD_PROJECT": "p", variable: "a@b/#"})


def test_opening_imports_no_sdk():
    code = """
import sys
from gridweave.models.connect import Settings, open_models
open_models(Settings({"GEMINI_API_KEY": "k", "GRIDWEAVE_REFLECTION_MODEL": "local:"}))
print({"anthropic", "openai", "google.genai", "httpx2", "numpy", "xllamacpp"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
