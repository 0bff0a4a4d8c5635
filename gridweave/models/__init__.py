"""One streaming protocol, with Gemini, Anthropic, chat-completions servers and a local model behind it."""
