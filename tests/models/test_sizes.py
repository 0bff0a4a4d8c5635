from gridweave.models.providers import DEFAULT_GEMINI, DEFAULT_LOCAL
from gridweave.models.sizes import is_small


def test_a_model_is_small_by_its_count_of_parameters():
    small = [DEFAULT_LOCAL, "local:my.gguf", "ollama:qwen2.5-coder:1.5b", "ollama:gemma3:270m", "ollama:gemma3n:e4b"]
    capable = [DEFAULT_GEMINI, "local:Qwen3-30B-A3B", "ollama:llama3.1:8b", "openai:gpt-4.1-mini", "openai:glm-4-1m"]
    assert list(filter(is_small, small + capable)) == small
