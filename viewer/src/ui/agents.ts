import type { Api } from "../api/types";

/** Such a failure was met in an agent's check over MCP, and has no run to open. */
export const isFromAnAgent = ({ run_id }: Api["Failure"]) => run_id.startsWith("agent-");
