import pytest

from grnapp.resources.organisms.catalogue import ORGANISMS
from grnapp.resources.real_examples import REAL_EXAMPLES


@pytest.mark.parametrize("real", REAL_EXAMPLES.values(), ids=REAL_EXAMPLES)
def test_an_example_shows_its_terms_and_then_opens_with_its_pack(
    mirror, open_app, press, words, real
):
    app = press(open_app(), real.title)
    shown = words(app)
    assert all(each.licence in shown for each in (real.source, *ORGANISMS[real.organism].sources))
    assert real.source.citation in shown
    assert not mirror.asked

    loaded = press(app, "Download and open").session_state["loaded"]
    assert loaded.prepared.organism.name == real.organism
    assert "regulators" in loaded.prepared.organism.supplied
    assert "From the sample sheet" in words(app)


def test_an_example_opens_though_its_pack_fails(mirror, open_app, press, words):
    real = REAL_EXAMPLES["precise"]
    mirror.answers = {"precise1k": 503, "dhimmel": 503, "ncbi": 503}
    app = press(press(open_app(), real.title), "Download and open")
    assert app.session_state["loaded"].prepared.organism is None
    assert "These did not arrive" in words(app)


def test_a_failed_download_is_explained(mirror, open_app, press, words):
    mirror.answers[""] = 503
    app = press(press(open_app(), REAL_EXAMPLES["nitrate"].title), "Download and open")
    assert "The server answered 503" in words(app)
