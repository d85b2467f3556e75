"""The public corpora, the registry that describes them, and an invented practice corpus."""

from stylo_utils.corpora.chat import read_pan_chats, read_pan_list
from stylo_utils.corpora.load import load_corpus
from stylo_utils.corpora.manifests import Corpus, registry

__all__ = ["Corpus", "load_corpus", "read_pan_chats", "read_pan_list", "registry"]
