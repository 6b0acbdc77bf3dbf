import asyncio
import os
import socket
from contextlib import closing
from dataclasses import replace

import dask
import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster
from scipy.sparse import csc_array
from typer.testing import CliRunner

import grnapp
from benchmarks.atlas import write_atlas
from grnapp.cli import app
from grnapp.data import matrix
from grnapp.engine.blocks import plan_blocks
from grnapp.engine.cluster import Cluster
from grnapp.engine.progress import CancelledError, Monitor
from grnapp.engine.shipping import Shipment
from grnapp.errors import InputError
from grnapp.inference.running import pose, run_recipe
from grnapp.parallel import POLL_SECONDS
from grnapp.resources.simulator import simulate
from grnapp.runs import JobQueue, Store, recipe_for
from tests.prepare import newt

RECIPE = recipe_for("consensus", {"members": "plsnet,partial-correlation", "draws": 64})


@pytest.fixture(scope="module")
def data():
    return grnapp.load(simulate(40, 30).expression, genes_in="columns")


@pytest.fixture(scope="module")
def local(data):
    return run_recipe(data, RECIPE).scores


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    )


@pytest.fixture(scope="module")
def client(local):
    # On a busy machine, a killed worker may need longer to restart than Dask usually waits.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "1 hour"})
    with patience, local_cluster(workers=2) as cluster, cluster.get_client() as client:
        yield client


@pytest.fixture
def cluster(client):
    with closing(Cluster(client.scheduler.address)) as cluster:
        yield cluster


def shipments(client):
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    return [[name for name in names if name.startswith("grnapp")] for names in plugins.values()]


def test_a_job_on_the_cluster_gives_the_local_ranking(client, data, local, tmp_path):
    run = Store(tmp_path).create(data, RECIPE)
    job = JobQueue().submit(run, scheduler=client.scheduler.address)
    assert job.wait(120)
    assert job.status == "finished", job.error
    assert np.array_equal(run.ranking().scores, local)
    assert shipments(client) == [[], []]


@pytest.mark.parametrize("method", ["adaptive", "consensus"])
@pytest.mark.parametrize("given", ["prior", "organism", "time", "sparse"])
def test_each_input_gives_the_local_file(client, tmp_path, monkeypatch, given, method):
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    table, pack = (
        newt.write_table(tmp_path / "table.csv", newt.SYMBOLS),
        newt.write_pack(tmp_path / "newt"),
    )
    samples = pd.read_csv(table, index_col=0).columns
    pd.Series(range(len(samples)), samples.rename("sample"), name="time").to_csv(
        tmp_path / "sheet.csv"
    )
    inputs = {
        "prior": [table, "--prior", pack / "edges.tsv"],
        "organism": [table, "--organism", pack],
        "time": [table, "--sample-sheet", tmp_path / "sheet.csv", "--set", "lag=on"],
    }.get(given) or [write_atlas(tmp_path, cells=1000, genes=200, regulators=20)]
    if given == "sparse":
        monkeypatch.setattr(matrix, "SMALL_VALUES", 0)
    blocks = []
    results = Cluster.results
    monkeypatch.setattr(Cluster, "results", lambda *each: blocks.append(each[2]) or results(*each))

    def written(*options):
        out = tmp_path / "edges.csv"
        command = ["infer", *inputs, "--method", method, "--cut", "all", "-o", out, *options]
        done = CliRunner().invoke(app, list(map(str, command)))
        assert done.exit_code == 0, done.output
        return out.read_text()

    there = written("--scheduler", client.scheduler.address)
    assert there == written("--no-save")
    [run] = Store().list()
    assert ("probability" in there.partition("\n")[0]) == (given in ("prior", "organism"))
    assert isinstance(run.data.values, csc_array) == (given == "sparse")
    assert bool(blocks) == (method == "consensus" or given == "time")


def test_the_data_is_shipped_once_for_all_members(client, cluster, data):
    held = set()
    run_recipe(
        data, RECIPE, executor=cluster, monitor=Monitor(lambda _: held.update(shipments(client)[0]))
    )
    assert len(held) == 1 + len(RECIPE.members)
    problem = pose(data, RECIPE)[RECIPE.members[0].name]
    solver = RECIPE.members[0].method.solver(problem, RECIPE.members[0].parameters, 0)
    saved = len(Shipment(solver)._packed) - len(Shipment(solver, ("data", problem))._packed)
    assert saved >= problem.values.nbytes


def with_score(score):
    member = RECIPE.members[1]

    def solver(*arguments):
        made = member.method.solver(*arguments)
        made.score = score
        return made

    return replace(RECIPE, members=(replace(member, method=replace(member.method, solver=solver)),))


def test_a_failed_block_fails_the_run(cluster, data):
    with pytest.raises(ZeroDivisionError):
        run_recipe(data, with_score(lambda *_: 1 / 0), executor=cluster)


def test_cancelling_frees_the_workers(client, cluster, data, local):
    def endless(targets, draws, checkpoint):
        import time

        from distributed import Event

        Event("started").set()
        while True:
            checkpoint()
            time.sleep(0.01)

    class CancelsOnceStarted(Monitor):
        def checkpoint(self):
            if client.sync(client.scheduler.event_is_set, name="started"):
                raise CancelledError

    with pytest.raises(CancelledError):
        run_recipe(data, with_score(endless), executor=cluster, monitor=CancelsOnceStarted())
    assert client.gather([client.submit(str, w, workers=w) for w in client.nthreads()])
    assert np.array_equal(run_recipe(data, RECIPE, executor=cluster).scores, local)


def test_killed_workers_change_nothing(client, cluster, data, local):
    """After the second kill, only workers that joined during the run are left."""
    doomed = dict(zip((0.6, 0.2), client.run(os.getpid).values(), strict=True))

    def kill_midway(progress):
        if doomed and progress.methods["plsnet"] > min(doomed):
            psutil.Process(doomed.popitem()[1]).kill()

    ranking = run_recipe(data, RECIPE, executor=cluster, monitor=Monitor(kill_midway))
    assert not doomed
    assert np.array_equal(ranking.scores, local)


def test_a_worker_that_dies_while_it_takes_the_data_changes_nothing(
    client, cluster, data, local, monkeypatch
):
    client.wait_for_workers(2)
    doomed, _ = client.run(os.getpid).values()

    class Fatal(Shipment):
        def setup(self, worker):
            if os.getpid() == doomed:
                os._exit(1)

    monkeypatch.setattr("grnapp.engine.cluster.Shipment", Fatal)
    assert np.array_equal(run_recipe(data, RECIPE, executor=cluster).scores, local)
    assert doomed not in client.run(os.getpid).values()


def test_blocks_that_are_slow_to_fetch_still_arrive(client, cluster, data, monkeypatch):
    handlers = client.cluster.scheduler.handlers
    gather, recipe, asked = handlers["gather"], recipe_for("pearson"), []

    async def slowly(keys, **_):
        asked.extend(keys)
        await asyncio.sleep(3 * POLL_SECONDS)
        return await gather(keys)

    class FailsOnceAskedAgain(Monitor):
        def checkpoint(self):
            assert len(asked) == len(set(asked))

    monkeypatch.setitem(handlers, "gather", slowly)
    ranking = run_recipe(data, recipe, executor=cluster, monitor=FailsOnceAskedAgain())
    assert asked
    assert np.array_equal(ranking.scores, run_recipe(data, recipe).scores)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("grnapp.engine.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            Cluster(f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_a_lost_scheduler_fails_the_run(data):
    with (
        local_cluster(workers=0) as doomed,
        closing(Cluster(doomed.scheduler_address)) as cluster,
    ):
        problem = pose(data, RECIPE)[RECIPE.members[0].name]
        solver = RECIPE.members[0].method.solver(problem, RECIPE.members[0].parameters, 0)

        def close_once_asked():
            if doomed.scheduler.tasks:
                doomed.close()

        with pytest.raises(InputError, match="was lost"):
            next(cluster.results(solver, plan_blocks(solver), close_once_asked))
