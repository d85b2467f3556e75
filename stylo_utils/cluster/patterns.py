"""The English word lists and regular expressions that the pairwise features look for."""

import re

# Words of three letters or more that say nothing of a story's subject or its people.
FUNCTION_WORDS = frozenset(
    """the this that these those there here then than thus now once twice never ever always often
    she her hers herself him his himself its itself they them their themselves you your yours
    yourself our ours ourselves mine myself who whom whose what which when where why how whoever
    whatever whether all any both each either neither every few many much more most less least
    none one two three four five some several such other others another same own first last next
    anyone anything everyone everything nobody nothing someone something and but nor not yet for
    because although though unless until while since also even still just only very too rather
    quite almost already again perhaps indeed however therefore meanwhile else well about above
    across after against along among around before behind below beside between beyond down during
    from into off out over through toward towards under upon with within without are was were been
    being has have had can cannot could may might must shall should will would""".split()  # noqa: SIM905
)

# Direct speech, in double or in single quotation marks. It may run to the end of its paragraph.
SPEECH = re.compile(r"""["“][^"”]*(?:["”]|$)|(?<!\w)['‘](?=\w).*?(?:[^\w\s]['’]|$)""")

NAME = re.compile(
    r"""(?: (?<=[a-z,;][ ]) | (?<=[MD]r\.[ ]) | (?<=Mrs\.[ ]) )  # in mid-sentence or after a title,
        [A-Z][^\W\d_]{2,}                                        # a word with a capital;
      | \b[A-Z][^\W\d_]{2,}                                      # or such a word anywhere,
        (?= ['’]s\b | [ ](?:said|says|had|was|[a-z]{3,}ed)\b )   # if it owns or does something
    """,
    re.VERBOSE,
)
NAME_IN_EVERY_BOOK = re.compile(
    r"mrs|miss|sir|lord|lady|god|christ(mas|ian)?|jesus|english|england|london|french|american?"
    r"|new|let|(mon|tues|wednes|thurs|fri|satur|sun)day"
)

# Counted outside direct speech, in lower case: who tells the story, about whom, in which tense.
NARRATOR = {
    "I": r"\b(?:i|me|my|myself)\b",
    "we": r"\b(?:we|us|our)\b",
    "he": r"\b(?:he|him|his)\b",
    "she": r"\b(?:she|her)\b",
    "past tense": r"\b(?:was|were|had|said|did)\b|ed\b",
    "present tense": r"\b(?:is|are|has|am|says)\b",
}
HABITS = {
    "semicolon": ";",
    "comma": ",",
    "colon": ":",
    "dash": "--|—| [-–] ",
    "exclamation": "!",
    "bracket": r"\(",
    "ellipsis": r"…|\. ?\. ?\.",
    "end of sentence": "[.!?]+",
    "long word": r"\w{8,}",
    "adverb": r"ly\b",
    "contraction": r"['’](?:t|ll|ve|re|d|m)\b",
    "and": " and ",
    "of": " of ",
    "which": " which ",
    "that": " that ",
}
# Variants of the same thing, of which a writer or a publisher keeps to one.
CONVENTIONS = {
    "quotation mark": ['"', "“", r"(?<!\S)'\w", "‘"],
    "apostrophe": [r"\w'\w", r"\w’\w"],
    "dash": ["--", "—", " - ", "–"],
    "ellipsis": [r"\.\.\.", "…", r"\. \. \."],
    "title": [r"Mrs?\.", "Mrs? "],
    "British or American spelling": [
        "(?:col|hon|fav|lab|hb|hum)our|grey|towards",
        r"(?:col|hon|fav|lab|hb|hum)or|gray|toward\b",
    ],
}
