"""A user's files in, one table of own words out. Nothing is cached or sent."""

from stylo_utils.read.candidates import read_known, read_texts
from stylo_utils.read.mail import Paths as Paths
from stylo_utils.read.mail import read_mail, read_messages
from stylo_utils.read.message import Message
from stylo_utils.read.people import usual_spellings
from stylo_utils.read.prose import paragraphs, read_prose
from stylo_utils.read.quoting import own_words

__all__ = [
    "Message",
    "own_words",
    "paragraphs",
    "read_known",
    "read_mail",
    "read_messages",
    "read_prose",
    "read_texts",
    "usual_spellings",
]
