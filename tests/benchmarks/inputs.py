"""For `bench_all`: each function writes one benchmark's input files into a folder."""

import mailbox
import random
from email.message import EmailMessage
from itertools import cycle, islice

import numpy as np

from stylo_utils import load_corpus
from stylo_utils.chat import five_classes
from stylo_utils.cluster import ProblemSampler, cluster_each, seven_spaces
from tests.read.quoting_cases import as_html, as_text

SEED = 2027  # no sample that is drawn with it was used for profiling


def write_mbox(path, messages):
    box = mailbox.mbox(path)
    for message in messages:
        box.add(message)
    box.close()


def letters(authors, bodies):
    for author, body in zip(authors, bodies, strict=True):
        message = EmailMessage()
        message["From"] = f"{author}@example.org"
        message.set_content(body)
        yield message


def gmail_letters(count):
    """Practice mail as Gmail sends it. One message in ten has a 200 kB attachment."""
    texts, rng = load_corpus("practice-mail").text.tolist(), random.Random(SEED)
    for number, own in enumerate(islice(cycle(texts), count)):
        mail, theirs = EmailMessage(), "\n\n".join(rng.sample(texts, 5))
        mail["From"], mail["To"], mail["Subject"] = "Bö <bo@example.org>", "a@example.org", "Café"
        mail["Date"] = "Mon, 3 May 2021 10:00:00 +0200"
        mail.set_content(as_text("gmail", own, theirs), cte="quoted-printable")
        mail.add_alternative(as_html("gmail", own, theirs), subtype="html")
        if number % 10 == 0:
            mail.add_attachment(rng.randbytes(200_000), "image", "jpeg", filename="a.jpg")
        yield mail


def gmail(folder, amount):
    write_mbox(folder / "in.mbox", gmail_letters(amount))


def enron(folder, amount):
    mail = load_corpus("enron")
    mail = mail[mail.author.isin(mail.author.value_counts().index[: max(4, amount // 400)])]
    mail = mail.sample(amount + 1, random_state=SEED)
    write_mbox(folder / "in.mbox", letters(mail.author[1:], mail.body[1:]))
    write_mbox(folder / "odd.mbox", letters(mail.author[:1], mail.body[:1]))


def mixed_problem(size, k):
    """Shuffled paragraphs by novelists whom the segmenter's weights never saw."""
    books = load_corpus("novels")
    sampler = ProblemSampler(books[books.author.isin(sorted(set(books.author))[1::2])], SEED)
    return sampler.mixed(k, "one passage", size=size)


def mixed(folder, amount):
    texts, authors = mixed_problem(amount, 3)
    (folder / "mixed.txt").write_text("\n\n".join(texts), encoding="utf-8")
    np.save(folder / "authors.npy", authors)


def clusterings(folder, amount):
    texts, authors = mixed_problem(30, 2)
    found = cluster_each(seven_spaces(texts), 2)
    weights = np.random.default_rng(SEED).integers(1, 6, (amount, len(found)))
    np.savez(folder / "in.npz", clusterings=found, weights=weights)
    np.save(folder / "authors.npy", authors)


def chats(folder, amount):
    """Three quarters of the messages are known. The rest come from other games."""
    table = load_corpus("diplomacy")
    table = table.assign(label=five_classes(table)).sort_values("group", kind="stable")
    later = table.group > 8
    table[~later][: amount * 3 // 4].to_parquet(folder / "known.parquet")
    table[later][: amount // 4].to_parquet(folder / "asked.parquet")
