import grnapp
from grnapp.plots.study import study_figure
from grnapp.resources.examples import EXAMPLES


def test_a_small_difference_is_not_stretched_to_fill_the_figure():
    data = grnapp.load(EXAMPLES["small"].expression)
    table = grnapp.study(data, "plsnet", {"draws": [20, 21]}, seeds=2)
    low, high = study_figure(table, "agreement").layout.yaxis.range
    assert low == 0
    assert high > table["agreement"].max()
