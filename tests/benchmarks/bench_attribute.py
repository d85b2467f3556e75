"""`stylo attribute` on whole novels, and Delta beside faststylometry.

python -m tests.benchmarks.bench_attribute
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

from stylo_utils import load_corpus
from stylo_utils.attribute.delta import Delta

WORDS = 150


def ours(known, asked):
    return Delta(WORDS, "cityblock").fit(known.text, known.author).predict(asked.text)


def faststylometry(known, asked):
    corpora = Corpus(), Corpus()
    for corpus, books in zip(corpora, (known, asked), strict=True):
        for book in books.itertuples():
            corpus.add_book(book.author, book.title, book.text)
        corpus.tokenise(tokenise_remove_pronouns_en)
    nearest = calculate_burrows_delta(*corpora, vocab_size=WORDS).idxmin()
    return nearest[asked.author + " - " + asked.title].to_numpy()


def command(known, asked):
    """CPU and wall seconds of the whole command, start-up and reading included."""
    with tempfile.TemporaryDirectory() as name:
        for side, books in (("known", known), ("asked", asked)):
            for book in books.itertuples():
                (folder := Path(name, side, book.author)).mkdir(parents=True, exist_ok=True)
                (folder / f"{book.title}.txt").write_text(book.text, encoding="utf-8")
        stylo = [sys.executable, "-c", "from stylo_utils.cli.main import main; exit(main())"]
        stylo += ["attribute", f"{name}/asked", "--known", f"{name}/known", "--open"]
        before = os.times()
        subprocess.run(stylo, check=True, stdout=subprocess.DEVNULL)
        _, _, user, system, wall = (b - a for a, b in zip(before, os.times(), strict=True))
    return user + system, wall


def main():
    novels = load_corpus("novels")
    # There are 13 authors, so the wordiest stands in again as the fourteenth.
    novels = pd.concat([novels, novels.query("author == 'Lytton'").assign(author="Again")])
    third = novels.groupby("author").cumcount() == 2
    known, asked = novels[~third], novels[third]
    print(f"{len(known)} known and {len(asked)} asked, {novels.text.str.len().sum():,} characters")
    print("stylo attribute --open: {:.1f} s CPU, {:.1f} s wall".format(*command(known, asked)))
    known, asked = (books.query("author != 'Again'") for books in (known, asked))
    for method in (ours, faststylometry):
        seconds = []
        for _ in range(3):
            start = time.process_time()
            right = (method(known, asked) == asked.author).sum()
            seconds.append(time.process_time() - start)
        print(f"Burrows' Delta, {method.__name__}: {min(seconds):.2f} s CPU, {right} of 13 right")


if __name__ == "__main__":
    main()
