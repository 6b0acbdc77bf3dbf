"""A lab behind the manual's nginx configuration, all on loopback."""

import shutil
import socket
import subprocess
import time

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import grnapp
from grnapp.paths import bundle_root
from tests.browser.conftest import PATIENCE_SECONDS, browser_path, serving  # noqa: F401
from tests.browser.test_export import downloaded
from tests.browser.test_shell import go_to, press, upload
from tests.interop.conftest import GUARDED, NAMES, assert_same_values, require, run

HOST = "lab.test"
LOG_IN = {"username": "ada", "password": "finch"}
KINDS = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


def configure(folder, port, app_port):
    site = (bundle_root() / "docs" / "nginx.conf").read_text()
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8501": f"127.0.0.1:{app_port}",
        "grn.example.org": HOST,
        "/etc/nginx": str(folder),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in KINDS)
    (path := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site}}}"
    )
    hashed = run("openssl", "passwd", "-apr1", LOG_IN["password"])
    (folder / "grnapp.users").write_text(f"{LOG_IN['username']}:{hashed}")
    files = "-keyout", folder / "grnapp.key", "-out", folder / "grnapp.crt"
    run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={HOST}", *files)
    return path


@pytest.fixture
def address(tmp_path):
    require(shutil.which("nginx"), "nginx")
    command = ["grnapp", "--no-browser", "--serve", "127.0.0.1", "--name", HOST]
    with serving(tmp_path, command, "--port") as server:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        path = configure(tmp_path, port, server.port)
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", path]) as nginx:
            try:
                while not (tmp_path / "pid").exists():  # It listens before it writes this.
                    assert nginx.poll() is None
                    time.sleep(0.05)
                yield f"https://{HOST}:{port}/"
            finally:
                nginx.terminate()


@pytest.fixture
def new_visitor(browser_path):  # noqa: F811
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=browser_path, args=["--no-proxy-server", rules]
        )

        def visitor(log_in=LOG_IN):
            context = browser.new_context(ignore_https_errors=True, http_credentials=log_in)
            context.set_default_timeout(PATIENCE_SECONDS * 1000)
            return context.new_page()

        yield visitor
        browser.close()


def test_two_visitors_upload_run_and_download_and_see_only_their_own(
    address, new_visitor, tmp_path
):
    assert new_visitor(LOG_IN | {"password": "mistyped"}).goto(address).status == 401
    visitors, links = {"wheat": new_visitor(), "barley": new_visitor()}, {}
    for seed, (name, page) in enumerate(visitors.items()):
        genes = [*NAMES, *(f"{name}{number}" for number in range(300))]
        values = np.random.default_rng(seed).normal(size=(len(genes), 200))
        text = pd.DataFrame(values, genes).add_prefix("s").to_csv(index_label="gene")
        assert len(text) > 1 << 20  # More than nginx takes by default.
        with page.expect_websocket() as opening:
            page.goto(address)
        assert opening.value.url.startswith(address.replace("https", "wss"))
        upload(page, "table", f"{name}.csv", text)
        press(page, "Next: run a method")
        press(page, "Start the run")
        press(page, "Explore the network")
        expect(page.locator(".viewer")).to_be_visible()
        links[name] = page.url
        go_to(page, "Export")
        page.get_by_role("radio", name="Whole ranking").click()
        (path := tmp_path / f"{name}.csv").write_text(text, "utf-8")
        wanted = grnapp.infer(path).to_pandas(None)[["regulator", "target", "score"]]
        expect(page.get_by_test_id("stMain")).to_contain_text(f"{len(wanted):,} edges")
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        found = pd.read_csv(downloaded(page, "CSV"), keep_default_na=False)
        assert_same_values(found, wanted.replace(GUARDED))

    for (name, page), other in zip(visitors.items(), reversed(links), strict=True):
        main = page.get_by_test_id("stMain")
        page.goto(links[other])
        expect(main).to_contain_text("There is no saved run")
        go_to(page, "History")
        expect(main).to_contain_text("1 run, taking")
        expect(main).to_contain_text(f"{name}.csv")
        expect(page.locator("body")).not_to_contain_text(other)
        (cookie,) = (each for each in page.context.cookies() if each["name"] == "grnapp_visitor")
        assert cookie["secure"]
