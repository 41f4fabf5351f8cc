"""The names of the sites that nginx serves. Nothing else of its configuration leaves the server."""

import re
from pathlib import PurePosixPath

from netops_fleet.linux.daemons import Daemon
from netops_types.host_facts import NameRecord

# A wildcard or a pattern is kept as `*`.
_PLAIN_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)*")


def _directives(name: str, text: str) -> list[str]:
    text = re.sub(r"(?m)(?:^|\s)#.*", "", text)
    return [
        word.strip("\"'")
        for words in re.findall(rf"(?:^|[\s;{{}}]){name}\s+([^;]*)", text)
        for word in words.split()
    ]


async def sites(daemon: Daemon) -> list[NameRecord]:
    if daemon.arguments[:1] != ["master"]:  # a worker
        return []
    main, text = await daemon.configuration(
        "/etc/nginx/nginx.conf", "/usr/local/nginx/conf/nginx.conf", flag="-c"
    )

    def includes(text: str) -> list[str]:
        named = (
            each
            for each in _directives("include", text)
            if "mime.types" not in each and "modules" not in each
        )
        return [str(PurePosixPath(main).parent / each) for each in named]

    files = await daemon.with_includes({main: text}, includes)
    names = {
        name.lower() if _PLAIN_NAME.fullmatch(name) else "*": file
        for file, text in files.items()
        for name in _directives("server_name", text)
        if name not in ("", "_")
    }
    return [
        NameRecord(device=daemon.device, name=name, type="site", value="nginx", file=file)
        for name, file in names.items()
    ]
