"""template-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.template.tools import READ_TOOLS, Ups


def main() -> None:
    serve("template", READ_TOOLS, Ups)


if __name__ == "__main__":
    main()
