"""Reading and cleaning mail, beside the alternatives: `python -m tests.benchmarks.bench_mail`.

With `--stream GB` it instead reads a mailbox of that size and reports the peak memory.
"""

import argparse
import email
import email.policy
import mailbox
import random
import re
import resource
import tempfile
import time
from email.message import EmailMessage
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
import quotequail
from email_reply_parser import EmailReplyParser
from mailparser_reply import EmailReplyParser as MultilingualParser

from stylo_utils import load_corpus, read_mail
from stylo_utils.corpora.archives import tar_members
from stylo_utils.corpora.enron import SENT
from stylo_utils.corpora.quoting import own_words
from stylo_utils.corpora.registry import fetch, registry
from stylo_utils.paths import DATA
from tests.corpora.quoting_cases import LOOKALIKES, TEXT, as_html, as_text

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


def mbox(messages):
    return b"".join(FROM + raw.replace(b"\nFrom ", b"\n>From ") + b"\n" for raw in messages)


def modern(count, html_only=False):
    """Practice mail as Gmail sends it. One message in ten has a 200 kB attachment."""
    texts, rng = load_corpus("practice-mail").text.tolist(), random.Random(0)
    for number, own in enumerate(islice(cycle(texts), count)):
        mail, theirs = EmailMessage(), "\n\n".join(rng.sample(texts, 5))
        mail["From"], mail["To"], mail["Subject"] = "Bö <bo@example.org>", "a@example.org", "Café"
        mail["Date"] = "Mon, 3 May 2021 10:00:00 +0200"
        if not html_only:
            mail.set_content(as_text("gmail", own, theirs), cte="quoted-printable")
        add = mail.set_content if html_only else mail.add_alternative
        add(as_html("gmail", own, theirs).replace("&nbsp;", " "), subtype="html")
        if number % 10 == 0 and not html_only:
            mail.add_attachment(rng.randbytes(200_000), "image", "jpeg", filename="a.jpg")
        yield mail.as_bytes()


def standard(path):
    """The usual recipe. It leaves HTML as it is, which is less work than Stylo does."""
    box = mailbox.mbox(
        path, lambda f: email.message_from_binary_file(f, policy=email.policy.default)
    )
    bodies = ((mail, mail.get_body(["plain", "html"]).get_content()) for mail in box)
    return [
        (m["from"], m["date"], m["subject"], EmailReplyParser.parse_reply(b)) for m, b in bodies
    ]


def speed(folder):
    archive = next(iter(fetch(registry()["enron"]).values()))
    enron = (raw for _, raw in islice(tar_members(archive, SENT), 0, 20_000, 10))
    boxes = {"Enron": enron, "Gmail": modern(1000), "HTML only": modern(1000, html_only=True)}
    for name, messages in boxes.items():
        (path := folder / "a.mbox").write_bytes(mbox(messages))
        best = {}
        for read in (read_mail, standard) * 3:
            start = time.process_time()
            count = len(read(path))
            best[read] = min(time.process_time() - start, best.get(read, 1e9))
        ours, theirs = best.values()
        print(
            f"{name}, {count} messages: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f}x"
        )


def accuracy():
    """A case is right if the words are. Layout is not compared, as the cutters differ in it."""
    audit = pd.read_csv(DATA / "audits" / "enron-own-words.csv")
    audited = load_corpus("enron").merge(audit).query("not (holds_others_words or lost_own_words)")
    own = "Hi Ann,\n\nTen suits me.\n\nBo"
    groups = {
        "quoting styles": [(as_text(style, own, "Lunch?\n\nAnn"), own) for style in TEXT],
        "look-alikes": [(text, text) for text in LOOKALIKES],
        "audited Enron": list(zip(audited.body, audited.text, strict=True)),
    }
    words = re.compile(r"[^\W_]+").findall
    right = {
        f"{group} ({len(cases)})": {
            name: sum(words(cut(body)) == words(text) for body, text in cases)
            for name, cut in CUTTERS.items()
        }
        for group, cases in groups.items()
    }
    print(pd.DataFrame(right))


def stream(folder, gigabytes):
    piece = mbox(modern(200))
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
            speed(Path(scratch))
            accuracy()
