import pytest
from sklearn.metrics import fbeta_score

from stylo_utils import StyloError, load_corpus
from stylo_utils.chat.answers import retrieval_scores, score_answers, write_answers
from stylo_utils.chat.labels import five_classes
from stylo_utils.corpora.chat import read_diplomacy, read_pan_chats
from stylo_utils.corpora.manifests import registry

XML = """<?xml version="1.0" encoding="UTF-8"?>
<conversations><conversation id="c1">
  <message line="1"><author>ann</author><time>09:00</time><text>tea &amp; crêpes?</text></message>
  <message line="2"><author>bo</author><time>09:01</time><text>buy my blender</text></message>
  <message line="3"><author>ann</author><time>09:02</time><text/></message>
  <message line="4"><author>bo</author><time>09:03</time><text>it is cheap</text></message>
</conversation></conversations>"""


def saved(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_from_xml_to_answers_to_scores(tmp_path):
    truth = saved(tmp_path, "truth.txt", "\ufeffc1\t2\r\n\r\n")
    chats = read_pan_chats(saved(tmp_path, "chats.xml", XML), lines=truth)
    assert chats.text.tolist() == ["tea & crêpes?", "buy my blender", "", "it is cheap"]
    assert chats.flagged.tolist() == [False, True, False, False]
    people, lines = tmp_path / "people.txt", tmp_path / "lines.txt"
    write_answers(chats, five_classes(chats), people, lines)
    assert (people.read_text(), lines.read_text()) == ("bo\n", "c1\t2\nc1\t4\n")
    by_hand = {"precision": 0.5, "recall": 1, "f": 10 * 0.5 / (9 * 0.5 + 1)}
    assert score_answers(lines, truth, "lines") == pytest.approx(by_hand)
    both = saved(tmp_path, "both.txt", "bo\ncy\n")
    assert score_answers(people, both, "people")["f"] == pytest.approx(1.25 * 0.5 / (0.25 + 0.5))


@pytest.mark.parametrize("beta", [0.5, 1, 3])
@pytest.mark.parametrize("found", [set(), {1}, {1, 2, 7, 8, 9}])
def test_f_equals_scikit_learn(found, beta):
    wanted = {1, 2, 3}
    reference = fbeta_score(*([i in s for i in range(10)] for s in (wanted, found)), beta=beta)
    assert retrieval_scores(found, wanted, beta)["f"] == pytest.approx(reference)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (XML[:-30], "not well-formed"),
        ("", "not well-formed"),
        ("<html/>", "no <conversation>"),
        (XML.replace('line="3"', 'line="x"'), "'c1' lacks"),
    ],
)
def test_a_broken_file_is_named(tmp_path, text, cause):
    with pytest.raises(StyloError, match=f"chats.xml.*{cause}"):
        read_pan_chats(saved(tmp_path, "chats.xml", text))


def test_answers_for_the_other_task_are_refused(tmp_path):
    people = saved(tmp_path, "people.txt", "bo\n")
    with pytest.raises(StyloError, match="people.txt: line 1 should hold conversation and line"):
        score_answers(people, people, "lines")


def test_a_cut_diplomacy_file_is_named(tmp_path):
    with pytest.raises(StyloError, match="test.jsonl: not a whole"):
        read_diplomacy(registry()["diplomacy"], {"": saved(tmp_path, "test.jsonl", '{"messa')})


def test_diplomacy_has_its_published_counts(real_corpus):
    chats = real_corpus("diplomacy")
    assert (len(chats), chats.flagged.sum(), chats.group.nunique()) == (17_289, 887, 12)
    assert not chats.duplicated(["conversation", "line"]).any()
    assert list(chats.columns) == list(load_corpus("practice-chat").columns)
