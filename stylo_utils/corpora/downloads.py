"""Downloading a file into the cache: from the first address that works, resuming after a cut."""

import hashlib
import re
import time
from collections.abc import Callable, Mapping
from http import HTTPStatus
from pathlib import Path

import requests
from filelock import FileLock
from tqdm import tqdm
from urllib3.exceptions import ProtocolError

from stylo_utils.errors import CorpusUnavailable, StyloError
from stylo_utils.paths import cache_folder

PATIENCE_SECONDS = 15  # of silence from a server
PAUSES = (1, 2, 4, 8)  # seconds before each new try; a try that gets further starts them again
_WEB_PAGE = re.compile(rb"<!doctype html|<html", re.IGNORECASE)

Check = Callable[[Path], None]  # raises StyloError unless the file is the right one


def download(target: Path, sources: Mapping[str, Check]) -> Path:
    """Fetch `target`, unless it is there. Only a file that passes its address's check is kept.

    If no address works, `CorpusUnavailable` gives the cause for each. What had arrived of a
    download that was cut is kept, and the next call goes on from there.
    """
    if target.is_file():
        return target
    folder = cache_folder() / "downloading"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f"{target.name}.lock"):  # two notebooks may want the same file
        if target.is_file():
            return target
        partials = {a: folder / hashlib.sha256(a.encode()).hexdigest()[:16] for a in sources}
        failures = []
        for address, partial in partials.items():
            try:
                _receive_with_retries(address, partial, target.name)
                _check_or_discard(partial, sources[address])
            except (requests.RequestException, StyloError) as error:
                failures.append(f"{address}: {_cause(error)}")
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(target)
            for leftover in partials.values():
                _discard(leftover)
            return target
    raise CorpusUnavailable(f"{target.name} cannot be downloaded ({'; '.join(failures)})")


def has_sha256(expected: str) -> Check:
    """The check for a file whose bytes are known."""

    def check(path: Path) -> None:
        if hashlib.sha256(path.read_bytes()).hexdigest() != expected:
            raise StyloError("it is not the file that was published")

    return check


def _receive_with_retries(address: str, partial: Path, title: str) -> None:
    start = furthest = _size(partial)
    pauses = list(PAUSES)
    while True:
        try:
            return _receive(address, partial, title)
        except requests.RequestException as error:
            if _size(partial) > furthest:
                furthest, pauses = _size(partial), list(PAUSES)
            # A host that has not answered at all is not waited for: the machine may be offline.
            worth_retrying = furthest > start or _was_cut(error) or _is_busy(error)
            if not (worth_retrying and pauses):
                raise
            time.sleep(pauses.pop(0))


def _receive(address: str, partial: Path, title: str) -> None:
    """One request, for the rest of the file if the server still has the same version of it."""
    version = partial.with_suffix(".version")
    headers = {"Accept-Encoding": "identity"}  # so that a byte here is a byte on the server
    if _size(partial) and _size(version):
        headers["Range"] = f"bytes={_size(partial)}-"
        headers["If-Range"] = version.read_text(encoding="latin-1")
    with requests.get(address, headers=headers, stream=True, timeout=PATIENCE_SECONDS) as response:
        if "Range" in headers and response.status_code == 416:  # all of it had arrived
            return
        response.raise_for_status()
        if address.startswith("https:") and not response.url.startswith("https:"):
            raise StyloError("it redirects to an address with no certificate")
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise StyloError("it sent a web page")  # a sign-in page must not replace what we have
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            partial.write_bytes(b"")
            version.write_text(_version(response), encoding="latin-1")

        done, length = _size(partial), response.headers.get("Content-Length", "")
        total = done + int(length) if length.isdecimal() else None
        bar = tqdm(desc=title, initial=done, total=total, unit="B", unit_scale=True, leave=False)
        with bar, partial.open("ab") as file:
            for block in response.iter_content(2**16):
                bar.update(file.write(block))


def _version(response: requests.Response) -> str:
    """What `If-Range` can name this version of the file by. Empty if it cannot be resumed."""
    if "Content-Encoding" in response.headers:  # we store it decoded, so the offsets differ
        return ""
    return response.headers.get("Last-Modified") or response.headers.get("ETag", "")


def _check_or_discard(partial: Path, check: Check) -> None:
    with partial.open("rb") as file:
        opening = file.read(1024)
    try:
        if not opening:
            raise StyloError("it sent an empty file")
        if _WEB_PAGE.search(opening):
            raise StyloError("it sent a web page")
        check(partial)
    except StyloError:
        _discard(partial)
        raise


def _discard(partial: Path) -> None:
    partial.unlink(missing_ok=True)
    partial.with_suffix(".version").unlink(missing_ok=True)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _was_cut(error: Exception) -> bool:
    return any(isinstance(cause, ProtocolError) for cause in error.args)


def _is_busy(error: requests.RequestException) -> bool:
    status = 0 if error.response is None else error.response.status_code
    return status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _cause(error: Exception) -> str:
    if _was_cut(error):
        return "the connection kept breaking off"
    if isinstance(error, requests.exceptions.SSLError):
        unverified = "CERTIFICATE_VERIFY_FAILED" in str(error)
        return "its certificate cannot be verified" if unverified else "the encryption failed"
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"it answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "it does not answer"
    return str(error)
