import pytest

from grnapp.errors import InputError
from grnapp.read.cells.files import Upload
from grnapp.read.sample_sheet import read_sample_sheet


def read(text, samples=("a-1", "b-1", "c-1")):
    return read_sample_sheet(Upload("sheet.csv", text.encode()), samples)


@pytest.mark.parametrize(
    "text",
    [
        "sample,batch\nc-1,NA\nother,3\na-1,01\nb-1,2\n",
        "batch;file\n01;out/A.1.sorted.bam\nNA;c.1.bam\n2;b.1.bam\n",
        "batch\nb-1\t2\na-1\t01\nc-1\tNA\n",
        "batch\n01\n2\nNA\n",
    ],
)
def test_rows_follow_the_samples(text):
    assert read(text)["batch"].to_dict() == {"a-1": "01", "b-1": "2", "c-1": "NA"}


def test_a_sample_that_the_sheet_lacks_is_blank():
    assert read("id,group\na-1,x\nc-1,y\n")["group"].tolist() == ["x", "", "y"]


def test_a_sheet_without_a_header():
    assert read("c-1,z\na-1,x\nb-1,y\n")["Column 2"].tolist() == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,batch\nx,1\ny,1\nz,2\n", "no column names the samples"),
        ("batch\n1\n2\n", "2 rows for 3 samples"),
        ("id,batch\na-1,1\na-1,2\nb-1,1\nc-1,1\n", "rows that differ for the sample a-1"),
    ],
)
def test_a_sheet_that_does_not_fit(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
