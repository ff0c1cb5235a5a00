"""Prompts are Jinja files in a service's `prompts` folder."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _environment(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package, "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(package: str, name: str, /, **values: object) -> str:
    return _environment(package).get_template(name).render(values).strip()
