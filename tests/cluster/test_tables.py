import csv

import pytest

from cluster.storage.tables import Log, to_csv


def cell(value):
    [[text]] = csv.reader(to_csv([[value]]).decode().splitlines())
    return text


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+cmd|' /C calc'!A0", "@SUM(A1)", "\t=1", "\r=1"])
def test_text_cannot_run_as_a_formula(text):
    assert cell(text).startswith("'")


@pytest.mark.parametrize("text", ["(- 1 x)", "-1.5", "-1e-05", "x", 'a,"b"'])
def test_programs_stay_as_they_are(text):
    assert cell(text) == text


@pytest.mark.parametrize("debris", [b"", b"4,hal", b"\0\0\0\0\n\0\0"])
@pytest.mark.parametrize("generation", [0, 2, 3])
def test_a_log_is_cut_back_to_a_generation(tmp_path, generation, debris):
    path = tmp_path / "log.csv"
    log = Log(path, ["word"])
    log.cut_back(0)
    for number in (1, 2, 3):
        log.append(number, [["a"], ["b"]])
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines) + debris)
    log.cut_back(generation)
    assert path.read_bytes() == b"".join(lines[: 1 + 2 * generation])


def test_a_log_that_a_spreadsheet_saved_loses_no_committed_row(tmp_path):
    path, saved = tmp_path / "log.csv", b'\xef\xbb\xbf"generation";"word"\r\n"1";"a"\r\n2;b\r\n'
    path.write_bytes(saved + b"3;c\r\n")
    Log(path, ["word"]).cut_back(2)
    assert path.read_bytes() == saved
