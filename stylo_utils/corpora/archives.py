"""Reading a corpus's tar archive in place, and unpacking a model's zip file."""

import gzip
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from filelock import FileLock

from stylo_utils.errors import StyloError

_GZIP_MAGIC = b"\x1f\x8b"


def tar_members(path: Path, pattern: str) -> Iterator[tuple[re.Match[str], bytes]]:
    """The match and the content of each file in the archive whose name matches `pattern`."""
    wanted = re.compile(pattern)
    with _open_whole(path) as archive:
        for member in archive:
            if (match := wanted.search(member.name)) and (file := archive.extractfile(member)):
                yield match, file.read()


def check_archive(path: Path) -> None:
    """Raise `StyloError` unless the file is a whole tar archive."""
    with _open_whole(path):
        pass


def unzipped(path: Path) -> Path:
    """A folder beside a zip file that holds all its content. It is unpacked once."""
    folder = path.with_suffix("")
    with FileLock(path.with_suffix(".lock")):
        if not folder.is_dir():
            with TemporaryDirectory(dir=path.parent) as scratch, ZipFile(path) as archive:
                archive.extractall(Path(scratch, "content"))
                Path(scratch, "content").rename(folder)
    return folder


@contextmanager
def _open_whole(path: Path) -> Iterator[tarfile.TarFile]:
    """Open a tar archive, and check on leaving that it is whole, as `tarfile` does not.

    Its name does not tell whether it is compressed, since some browsers unzip what they save.
    """
    with path.open("rb") as file:
        compressed = file.read(2) == _GZIP_MAGIC
    try:
        with (
            gzip.open(path) if compressed else path.open("rb") as stream,
            tarfile.open(fileobj=stream, mode="r:") as archive,
        ):
            yield archive
            if compressed:
                while stream.read(2**20):  # gzip checks its length and checksum at the very end
                    pass
            else:
                archive.getmembers()
                stream.seek(archive.offset)
                if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                    raise EOFError("its end mark is missing")
    except (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise StyloError(f"broken or incomplete archive ({error})") from error
