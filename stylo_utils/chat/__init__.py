"""Sequence labelling: a class for each message of a conversation, given those before it."""

from stylo_utils.chat.answers import retrieval_scores, score_answers, write_answers
from stylo_utils.chat.decoding import beam_search
from stylo_utils.chat.features import message_features, sound
from stylo_utils.chat.labellers import CrfLabeller, MaxentLabeller
from stylo_utils.chat.labels import five_classes, repair, suspected_people

__all__ = [
    "CrfLabeller",
    "MaxentLabeller",
    "beam_search",
    "five_classes",
    "message_features",
    "repair",
    "retrieval_scores",
    "score_answers",
    "sound",
    "suspected_people",
    "write_answers",
]
