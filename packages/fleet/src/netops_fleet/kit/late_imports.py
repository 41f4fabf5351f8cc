"""What libraries import only at their first use. Imported before a fork, every server shares it."""

from importlib import import_module

FOR_HTTP = ("httpcore2", "anyio._backends._asyncio", "truststore", "encodings.idna")
FOR_FILES = ("bs4",)


def import_now(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)
