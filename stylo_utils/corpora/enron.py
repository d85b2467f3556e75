"""The sent folders of the Enron corpus, cleaned to each owner's own words."""

import re
import tarfile
from pathlib import Path

import pandas as pd

from stylo_utils.corpora.archives import tar_members
from stylo_utils.corpora.manifests import Corpus
from stylo_utils.errors import StyloError
from stylo_utils.read.mime import read_message
from stylo_utils.read.quoting import own_words

SENT = r"maildir/([^/]+)/(?:sent|sent_items|_sent_mail)/[^/]+$"
COLUMNS = ["source", "author", "date", "text", "subject", "message_id", "sender", "body"]

# Nobody at Enron answered between ">" lines: they are forwarded jokes, wrapped again so that
# loose ends look like answers. The other alternative is a delivery report.
_FORWARDED = re.compile(r"\n(?:[ \t<]{0,9}>(?![=$\d])|Your message did not reach some or all)")
# Notes' line for an attachment, and Outlook's label for a comment.
_MARKS = re.compile(r"\n - .{1,100}\.[A-Za-z]\w\w(?=\n)|\[[A-Z][a-z]+, [A-Z][a-z]+(?: [A-Z]\.?)?\]")
# The export from Notes turned typographic punctuation into these pairs.
_GARBLED = {"\x01,": "'", "\x01+": "'", "\x01&": '"', "\x018": '"', "\x01)": "-", "\x01*": "--"}
_WORD = re.compile(r"[^\W_]+")


def read(corpus: Corpus, files: dict[str, Path]) -> pd.DataFrame:
    """Every sent message. `dropped` is empty for those that count, and else says why not."""
    owners, rows = corpus.options["owners"], []
    for name, raw in tar_members(files["enron_mail_20150507.tar.gz"], SENT):
        source, author = name[0], name[1]
        if author not in owners:
            continue
        try:
            mail = read_message(raw, source)
            message_id, sender = mail.headers["message-id"], mail.headers["from"]
        except (StyloError, KeyError) as error:
            raise tarfile.ReadError(f"{source} is not a message") from error
        text = clean(mail.body)
        rows.append((source, author, mail.date, text, mail.subject, message_id, sender, mail.body))
    table = pd.DataFrame(rows, columns=COLUMNS)
    table = table.sort_values(["author", "date", "message_id"], ignore_index=True)

    seen, reasons = set(), []
    for author, sender, text in table[["author", "sender", "text"]].to_numpy():
        words = " ".join(_WORD.findall(text.lower()))
        if sender.replace("@enron.com", "") not in owners[author]:
            reasons.append("not the owner")
        elif not words:
            reasons.append("no own words")
        else:
            reasons.append("duplicate" if (author, words) in seen else "")
            seen.add((author, words))
    return table.assign(dropped=reasons)


def clean(body: str) -> str:
    """`own_words`, after mending what is peculiar to this corpus."""
    text = _MARKS.sub("", _FORWARDED.split(f"\n{body}", maxsplit=1)[0] + "\n")
    for pair, mark in _GARBLED.items():
        text = text.replace(pair, mark)
    return "\n".join(map(str.rstrip, own_words(text).split("\n")))
