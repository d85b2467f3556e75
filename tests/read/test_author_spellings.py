from stylo_utils.read.candidates import read_known


def test_one_name_typed_in_several_ways_is_one_author(tmp_path):
    names = ["Ann", "ann", "Ann.", "Ａｎｎ", "Ann", "Bo"]
    rows = [f"{name},text number {number}" for number, name in enumerate(names)]
    (tmp_path / "known.csv").write_text("\n".join(["author,text", *rows]), encoding="utf-8")
    assert list(read_known(tmp_path / "known.csv").author) == ["Ann"] * 5 + ["Bo"]
