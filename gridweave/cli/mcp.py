"""`mcp`."""

from gridweave.cli.common import Model, Project, ReflectionModel, run


def mcp(project: Project = None, model: Model = None, reflection_model: ReflectionModel = None) -> None:
    """Offer the check, the loop and the failure memory to a coding agent, over MCP on stdio."""
    from gridweave.agent.mcp_server import serve

    run(serve, project=project, model=model, reflection_model=reflection_model)
