import gzip

from grnapp.read.cells.files import Upload
from grnapp.read.cells.text_table import read_text_tables


def test_cells_stay_text_and_keep_their_line_numbers():
    text = "Known edges\n# a remark\nfrom;to;weight;\n\nNA; 001 ;0,5;\nnan;é\nSee the paper\n"
    (table,) = read_text_tables(Upload("edges.csv.gz", gzip.compress(text.encode("utf-16"))))
    assert table.lines == [3, 5, 6]
    assert table.rows == [
        ["from", "to", "weight"],
        ["NA", "001", "0,5"],
        ["nan", "é", ""],
    ]


def test_a_header_written_as_a_comment_stays():
    (table,) = read_text_tables(Upload("names.tsv", b"#ID\tName\nG1\tyneL\n"))
    assert table.rows == [["ID", "Name"], ["G1", "yneL"]]
