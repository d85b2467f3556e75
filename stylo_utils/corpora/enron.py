"""The sent folders of the Enron corpus, cleaned to each owner's own words."""

import re
from pathlib import Path

import pandas as pd

from stylo_utils.corpora.archives import tar_members
from stylo_utils.corpora.mime import parse_message
from stylo_utils.corpora.quoting import own_words
from stylo_utils.corpora.registry import Corpus

SENT = r"maildir/([^/]+)/(?:sent|sent_items|_sent_mail)/[^/]+$"
COLUMNS = ["source", "author", "date", "text", "subject", "message_id", "sender", "body"]
_WORD = re.compile(r"[^\W_]+")


def read(corpus: Corpus, files: dict[str, Path]) -> pd.DataFrame:
    """Every sent message. `dropped` is empty for those that count, and else says why not."""
    owners, rows = corpus.options["owners"], []
    for name, raw in tar_members(*files.values(), SENT):
        if name[1] in owners:
            mail = parse_message(raw, name[0])
            sender = mail.headers["from"].removesuffix("@enron.com")
            rows.append((
                mail.source, name[1], mail.date, own_words(mail.body), mail.subject,
                mail.headers["message-id"], mail.headers["from"], mail.body,
                sender in owners[name[1]],
            ))  # fmt: skip
    table = pd.DataFrame(rows, columns=[*COLUMNS, "owned"])
    table = table.sort_values(["author", "date", "message_id"], ignore_index=True)
    words = table.text.map(lambda text: " ".join(_WORD.findall(text.lower())))
    table["dropped"] = ""
    table.loc[table.assign(w=words).duplicated(["author", "owned", "w"]), "dropped"] = "duplicate"
    table.loc[words == "", "dropped"] = "no own words"
    table.loc[~table.pop("owned").astype(bool), "dropped"] = "not the owner"
    return table
