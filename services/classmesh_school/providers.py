"""The providers that the settings screen offers. The first model of each is a quick all-rounder."""

from classmesh.v1.school_service_pb2 import Connection, Provider


def _hosted(id: str, name: str, prefix: str, models: str, base_url: str = "") -> Provider:
    return Provider(
        id=id, name=name, model_prefix=prefix, models=models.split(), base_url=base_url, needs_api_key=True
    )


_QWEN = "qwen3.8-flash qwen3.7-plus qwen3.8-max"
_KIMI = "kimi-k2.6 kimi-k3"
_MINIMAX = "MiniMax-M3.1-Flash MiniMax-M3"

# A provider with two addresses has separate accounts, and so separate keys, at each.
PROVIDERS = [
    _hosted("openai", "OpenAI", "openai/", "gpt-6.1-terra gpt-6-luna gpt-6.2-sol"),
    _hosted("anthropic", "Anthropic", "anthropic/", "claude-sonnet-5-5 claude-haiku-5-5 claude-opus-5-5"),
    _hosted("gemini", "Gemini", "gemini/", "gemini-flash-latest gemini-flash-lite-latest gemini-pro-latest"),
    _hosted("deepseek", "DeepSeek", "deepseek/", "deepseek-flash deepseek-v4-pro"),
    _hosted("qwen", "Qwen", "dashscope/", _QWEN, "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"),
    _hosted("qwen-cn", "Qwen (China)", "dashscope/", _QWEN),
    _hosted("kimi", "Kimi", "moonshot/", _KIMI),
    _hosted("kimi-cn", "Kimi (China)", "moonshot/", _KIMI, "https://api.moonshot.cn/v1"),
    _hosted("glm", "GLM", "zai/", "glm-5.3-flash glm-5.3 glm-5.4"),
    _hosted("glm-cn", "GLM (China)", "bigmodel/", "glm-5.3-flash glm-5.3"),
    _hosted("doubao", "Doubao", "volcengine/", "doubao-seed-2-1-lite-260915 doubao-seed-2-1-pro-260915"),
    _hosted("minimax", "MiniMax", "minimax/", _MINIMAX),
    _hosted("minimax-cn", "MiniMax (China)", "minimax/", _MINIMAX, "https://api.minimaxi.com/v1"),
    _hosted("openrouter", "OpenRouter", "openrouter/", "deepseek/deepseek-v4-flash openai/gpt-6.2-sol"),
    Provider(
        id="ollama",
        name="Ollama",
        model_prefix="ollama_chat/",
        models=["qwen3:8b", "gemma3:12b", "gpt-oss:20b"],
        base_url="http://localhost:11434",
        asks_base_url=True,
    ),
    Provider(id="compatible", name="OpenAI-compatible", model_prefix="openai/", asks_base_url=True),
]

# Routes that send only the key that they are given. Others, such as Vertex AI's, would sign a request to a
# saved address with the server's own cloud credentials.
SAVABLE_PREFIXES = {provider.model_prefix for provider in PROVIDERS} | {
    f"{route}/" for route in ("azure", "elevenlabs", "groq", "hosted_vllm", "lm_studio", "mistral", "xai")
}


def prefix_of(connection: Connection) -> str:
    return "".join(connection.model.partition("/")[:2])


def provider_of(connection: Connection) -> Provider | None:
    """The provider that a connection names or, failing that, the one that it looks most like."""
    return max(
        (provider for provider in PROVIDERS if provider.model_prefix == prefix_of(connection)),
        key=lambda provider: (
            provider.id == connection.provider_id,
            provider.base_url == connection.base_url and bool(provider.base_url or provider.needs_api_key),
            provider.asks_base_url,
        ),
        default=None,
    )
