import { Cpu } from "lucide-react";
import type { Api } from "../api/types";
import { Download } from "../ui/states";

const CHOICES = [
  ["Gemini", "GEMINI_API_KEY=…"],
  ["OpenAI", "GRIDWEAVE_MODEL=openai:ID OPENAI_API_KEY=…"],
  ["Anthropic", "GRIDWEAVE_MODEL=anthropic:ID ANTHROPIC_API_KEY=…"],
  ["OpenRouter", "GRIDWEAVE_MODEL=openrouter:ID OPENROUTER_API_KEY=…"],
  ["Ollama", "GRIDWEAVE_MODEL=ollama:ID"],
] as const;

export function StrongerModel() {
  return (
    <div className="stack tight">
      <p className="muted">
        For a stronger model, set one of these in the environment or in <code>.env</code> (one to a line), and start the
        server again.
      </p>
      <dl className="choices">
        {CHOICES.map(([provider, settings]) => (
          <div key={provider}>
            <dt>{provider}</dt>
            <dd>
              <code>{settings}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function ModelCard({ status }: { status: Api["Status"] }) {
  return (
    <section className="card pad stack" aria-label="Model">
      <div>
        <h2 className="row">
          <Cpu aria-hidden /> {status.model}
        </h2>
        <p className="muted">
          {status.local
            ? "Writes the components, on this machine and with no key. A small model is slow and often wrong."
            : "Writes the components."}
          {status.reflection_model !== status.model && ` ${status.reflection_model} writes the rules.`}
          {status.needs_download && !status.download && " The model is downloaded once, when it is first needed."}
        </p>
      </div>
      {status.download && <Download progress={status.download} />}
      <StrongerModel />
    </section>
  );
}
