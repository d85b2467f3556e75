"""Cutting quotations, beside three libraries: `python -m tests.benchmarks.bench_mail`.

With `--stream GB` it instead reads a mailbox of that size and reports the peak memory.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import pandas as pd
import quotequail
from email_reply_parser import EmailReplyParser
from mailparser_reply import EmailReplyParser as MultilingualParser

from stylo_utils import read_mail
from stylo_utils.read import own_words
from tests.benchmarks.features.read import audited_enron, words
from tests.benchmarks.inputs import gmail_letters
from tests.read.quoting_cases import LOOKALIKES, TEXT, as_text

FROM = b"From 1@xxx Mon May 03 08:00:00 +0000 2021\n"
MULTILINGUAL = MultilingualParser(languages=["en", "de", "fr", "es"])


def unwrapped(body):
    found = quotequail.unwrap(body)
    return f"{found.get('text_top', '')}\n{found.get('text_bottom', '')}" if found else body


CUTTERS = {
    "stylo": own_words,
    "email-reply-parser": EmailReplyParser.parse_reply,
    "quotequail": unwrapped,
    "mail-parser-reply": lambda body: MULTILINGUAL.parse_reply(body) or "",
}


def accuracy():
    """A case is right if the words are. Layout is not compared, as the cutters differ in it."""
    audited = audited_enron()
    own = "Hi Ann,\n\nTen suits me.\n\nBo"
    groups = {
        "quoting styles": [(as_text(style, own, "Lunch?\n\nAnn"), own) for style in TEXT],
        "look-alikes": [(text, text) for text in LOOKALIKES],
        "audited Enron": list(zip(audited.body, audited.text, strict=True)),
    }
    right = {
        f"{group} ({len(cases)})": {
            name: sum(words(cut(body)) == words(text) for body, text in cases)
            for name, cut in CUTTERS.items()
        }
        for group, cases in groups.items()
    }
    print(pd.DataFrame(right))


def stream(folder, gigabytes):
    piece = b"".join(FROM + mail.as_bytes() + b"\n" for mail in gmail_letters(200))
    with (path := folder / "a.mbox").open("wb") as file:
        file.writelines([piece] * int(gigabytes * 1e9 / len(piece) + 1))
    start, count = time.process_time(), len(read_mail(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{count} messages, {time.process_time() - start:.0f} s, peak {peak:.0f} MiB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stream", type=float, metavar="GB")
    size = parser.parse_args().stream
    with tempfile.TemporaryDirectory() as scratch:
        if size:
            stream(Path(scratch), size)
        else:
            accuracy()
