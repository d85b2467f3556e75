"""Reading a corpus's tar archive in place."""

import gzip
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path


def tar_members(path: Path, pattern: str) -> Iterator[tuple[re.Match[str], bytes]]:
    """The match and the content of each file in a `.tar.gz` whose name matches `pattern`."""
    wanted = re.compile(pattern)
    with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if (match := wanted.search(member.name)) and (file := archive.extractfile(member)):
                yield match, file.read()
        stream.read()  # gzip checks its length and checksum only at the very end
