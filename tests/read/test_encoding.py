import pytest

from stylo_utils import read_mail
from stylo_utils.read.encoding import decode

WESTERN = ["café", "José", "è", "à", "£5", "€20", "it’s", "“yes”", "Zoë", "Müller", "señor", "20°C"]
FRAMES = ["{}", "{}\r\n", "Hi {} ok", "author,text\nAnn,{}\n", "Nothing here.\n" * 20_000 + "{}"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_single_accent_or_sign_is_enough(encoding):
    for text in (frame.format(word) for frame in FRAMES for word in WESTERN):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Привет, как дела?"),
        ("koi8-r", "Добрый день, спасибо за письмо."),
        ("cp1253", "Καλημέρα, ευχαριστώ για το γράμμα."),
        ("cp874", "สวัสดีครับ ยินดีต้อนรับ"),
        ("cp932", "お手紙をありがとうございます。"),
        ("gbk", "你好，谢谢你的来信。"),
    ],
)
def test_other_scripts_are_not_taken_for_windows_1252(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_text(text, encoding=encoding)
    (tmp_path / "b.csv").write_text(f'author,text\nAnn,"{text}"', encoding=encoding)
    (tmp_path / "c.eml").write_text(f"To: a@example.org\n\n{text}", encoding=encoding)
    assert read_mail(tmp_path).text.tolist() == [text] * 3
