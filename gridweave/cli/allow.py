"""`allow`."""

from typing import Annotated

import typer

from gridweave.cli.common import Json


def allow(
    revoke: Annotated[bool, typer.Option("--revoke", help="Withdraw every consent for this folder.")] = False,
    as_json: Json = False,
) -> None:
    """Trust the other machines and the project that this folder's .env now names."""
    from gridweave.cli.output import out, plain, print_json
    from gridweave.settings import Settings

    def tell(words: str, **fields: object) -> None:
        if as_json:
            print_json(**fields)
        else:
            out.print(plain(words))

    settings = Settings.load()
    consents, destinations = settings.consents, settings.destinations()
    if revoke:
        count = consents.revoke_all()
        return tell(f"Withdrew {count} consent(s) for {consents.file}.", revoked=count)
    for variable, destination in destinations.items():
        consents.grant(variable, settings.dotenv[variable])
        tell(f"Allowed {variable}: {destination}", variable=variable, destination=destination)
    if not (destinations or as_json):
        tell(f"Nothing to allow: {consents.file} names no other machine, and no project.")
    return None
