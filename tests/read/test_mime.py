import base64
import email
import email.policy
import tracemalloc
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_utils import StyloError
from stylo_utils.read.markup import html_text
from stylo_utils.read.mime import _parts, read_message

TEXT = "Grüße, Ann.  It’s €5 = cheap.\n\nBo"


def parsed(header, body=b"Hi"):
    return read_message(b"To: a@example.org\n" + header + b"\n\n" + body, "x")


def nested(depth):
    parts = (
        b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(depth)
    )
    return b"".join(parts) + b"\nHi"


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from([*TEXT.split(), "--", "From", "x" * 90]), min_size=1).map(" ".join),
    st.sampled_from(["utf-8", "windows-1252", "utf-16", "gb18030"]),
    st.sampled_from(["base64", "quoted-printable"]),
    st.sampled_from([email.policy.default, email.policy.SMTP]),
)
def test_agrees_with_the_standard_library(text, charset, transfer, policy):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Bö Chen <Bo@Example.org>", "Grüße " * 20 + "€"
    if charset == "utf-16":
        payload = text.encode(charset)
        mail.set_content(payload, "text", "plain", params={"charset": charset})
    else:
        mail.set_content(text, charset=charset, cte=transfer)
    mail.add_alternative("<p>its twin</p>", subtype="html")
    mail.add_attachment("not the writer's", filename="notes.txt")
    mail.add_attachment(email.message_from_string("Subject: old\n\nnor this", policy=policy))
    raw = mail.as_bytes(policy=policy)
    theirs, ours = email.message_from_bytes(raw, policy=policy), read_message(raw, "x")
    assert ours.body.split() == theirs.get_body(["plain"]).get_content().split() == text.split()
    assert (ours.subject, ours.author) == (theirs["Subject"], "bo@example.org")


@given(st.lists(st.sampled_from(["--b", "--b ", "--bb", "--b--", "--b--x", "--", "", "Hi"])))
def test_parts_are_cut_where_the_standard_library_cuts_them(lines):
    body = "\n".join(["--b", "", *(f"{line}\n" for line in lines), "--b--"])
    whole = email.message_from_string(f"Content-Type: multipart/mixed; boundary=b\n\n{body}")
    theirs = [part.get_payload().strip() for part in whole.get_payload()]
    ours = _parts(f"\n{body}".split("\n--"), "b")
    assert ["\n--".join(chunks).strip() for chunks in ours] == theirs


def test_all_header_fields_are_kept_with_their_topmost_value():
    header = b"Reply-To: c@example.org\nAuthentication-Results: mx;\n dmarc=fail\n"
    headers = parsed(header + b"Authentication-Results: forged; dmarc=pass").headers
    assert headers["reply-to"] == "c@example.org"
    assert headers["authentication-results"] == "mx; dmarc=fail"


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", TEXT),
        ("iso-8859-1", "cp1251", "Привет, как дела?"),
        ("iso-8859-2", "iso8859_2", "Łukasz"),
        ("us-ascii", "utf-8", TEXT),
        ("utf-8", "cp1252", TEXT),
        ("unknown-8bit", "utf-8", TEXT),
        ("koi8-r", "koi8-r", "Привет"),
        ("ks_c_5601-1987", "cp949", "안녕"),
        ("ISO-2022-JP", "iso2022_jp", "こんにちは"),
        ("ISO-2022-KR", "iso2022_kr", "안녕"),
        ("HZ-GB-2312", "hz", "你好"),
        ("utf-7", "utf-7", TEXT),
        ("cp932", "cp932", "こんにちは"),
        ("IBM850", "cp850", "Grüße"),
    ],
)
def test_character_sets_as_programs_label_them(label, codec, text):
    header = f'Content-Type: text/plain;\n\tCharset="{label}"'.encode()
    assert parsed(header, text.encode(codec)).body == text


@pytest.mark.parametrize(
    ("value", "hour"),
    [("Mon, 3 May 2021 10:00:00 +0200", 8), ("3 May 21 10:00 EDT", 14), ("2021-05-03 10:00", 10)]
    + [(odd, None) for odd in ["", "soon", "31 Feb 2021 10:00", "1 Jan 9999 10:00"]],
)
def test_dates(value, hour):
    expected = hour and datetime(2021, 5, 3, hour, tzinfo=UTC)
    assert parsed(b"Date: " + value.encode()).date == expected


def test_a_malformed_header_line_costs_nothing_else():
    mail = parsed(b"this is no header\nFROM: =?utf-8?q?Lee=2C_Ann?= <ANN@example.org>")
    assert (mail.author, mail.body) == ("ann@example.org", "Hi")
    assert mail.headers["from"] == "Lee, Ann <ANN@example.org>"


def test_text_that_no_empty_line_sets_off_is_not_lost():
    assert read_message(b"To: a\nHi,\nBo\n", "x").body == "Hi,\nBo"
    assert read_message(b"To: a\n \nHi,\n\nBo", "x").body == "Hi,\n\nBo"


def test_flowed_lines_are_joined():
    header = b"Content-Type: text/plain; format=flowed"
    body = b"One \r\nline. \r\n> Two \r\n> too.\r\n From me\r\n-- \r\nBo"
    assert parsed(header, body).body == "One line.\n> Two too.\nFrom me\n--\nBo"
    assert parsed(header + b"; DelSp=Yes", b"Ab \ncd  \nef").body == "Abcd ef"


def test_html_is_read_when_there_is_no_plain_text():
    page = base64.b64encode("<p>Caf&eacute; à</p><p>ten</p>".encode())
    body = b"--b\n\n \n--b\nContent-Type: text/html\nContent-Transfer-Encoding: BASE64\n\n" + page
    assert parsed(b"Content-Type: multipart/alternative; boundary=b", body).body == "Café à\n\nten"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<title>t</title><script>s</script><!-- c -->a\n <b>b</b> c", "a b c"),
        ("<div>a</div><div><br></div><div>b&nbsp; c</div>", "a\n\nb  c"),
        ('<div style="display: none">x<br></div><pre>a\n  b</pre>', "a\n  b"),
        ('<blockquote style="margin:0 0 0 40px;border:none">mine</blockquote>', "mine"),
        ('<meta charset="koi8-r"><div>é</div>', "é"),
        ("<html><body>a</body></html><html><body><div>b</div></body></html>", "a\nb"),
        pytest.param("<div>" * 1900 + "deep", "deep", id="deep"),
        pytest.param("<div>" + "é&amp;€" * 30_000, "é&€" * 30_000, id="long"),
    ],
)
def test_html_as_a_reader_sees_it(html, text):
    assert html_text(html) == text


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Dear Ann,\n\nno headers", "no mail headers"),
        (nested(31), "nested more than 30"),
        (b"Content-Type: multipart/mixed; boundary=b\n\ntext", "boundary is missing"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * 50_001, "50,000 parts"),
        (b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nx", "encrypted"),
        (b"To: a\nContent-Transfer-Encoding: base64\n\nabcde", "base64"),
        (b"Content-Type: text/html\n\n" + b"<div>" * 2001, "HTML is nested"),
        (b"To: a\n\n" + b"a" * 5_000_001, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_message_names_the_cause(raw, cause):
    with pytest.raises(StyloError, match=cause):
        read_message(raw, "x")


def test_nesting_up_to_the_limit_is_read():
    assert read_message(nested(30), "x").body == "Hi"


@pytest.mark.parametrize("value", [b"iso-8859-2 (Latin 2)", b'"iso-8859-2" format="fixed"'])
def test_what_follows_a_parameter_is_no_part_of_it(value):
    assert parsed(b"Content-Type: text/plain; charset=" + value, b"\xa3\xf3d\xbc").body == "Łódź"


def test_nested_parts_do_not_each_copy_an_attachment():
    raw = nested(30) + b"\n--b29\nContent-Type: image/png\n\n" + b"x" * 2_000_000
    tracemalloc.start()
    body = read_message(raw, "x").body
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert body == "Hi" and peak < 6 * len(raw)


def test_spaces_after_a_soft_line_break_are_padding():
    assert parsed(b"Content-Transfer-Encoding: quoted-printable", b"Kindl= \ny").body == "Kindly"


def test_parameters_in_pieces_or_with_escapes():
    header = b"Content-Type: multipart/mixed; boundary*1=\"two\"; boundary*0*=us-ascii'en'one%3D"
    part = b"--one=two\nContent-Type: text/plain; charset*=''koi8-r\n\n" + "Да".encode("koi8-r")
    attached = b"\n--one=two\nContent-Disposition: inline; filename*0*=utf-8''a.txt\n\nNo"
    assert parsed(header, part + attached + b"\n--one=two--").body == "Да"


@pytest.mark.parametrize(("name", "body"), [(b"base64", b"SGk="), (b"Quoted-Printable", b"=48i")])
def test_a_comment_beside_the_transfer_encoding(name, body):
    assert parsed(b"Content-Transfer-Encoding: " + name + b" (by the gateway)", body).body == "Hi"
