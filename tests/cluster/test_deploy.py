"""The files of deploy/, checked without Docker, Kubernetes or Slurm."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from dockerfile_parse import DockerfileParser

import aalbot
from aalbot.cli import main
from tests.cluster.harness import ROOT, SteeredRun

DEPLOY = ROOT / "deploy"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def dockerfile():
    with (DEPLOY / "Dockerfile").open("rb") as file:
        steps = DockerfileParser(fileobj=file).structure
    return {step["instruction"]: step["value"] for step in steps}


def test_the_image_holds_every_package_and_runs_without_root():
    last = dockerfile()
    assert last.keys() == {
        "COMMENT",
        "FROM",
        "COPY",
        "RUN",
        "ENV",
        "USER",
        "WORKDIR",
        "VOLUME",
        "ENTRYPOINT",
        "CMD",
    }
    assert int(last["USER"]) > 0
    assert last["VOLUME"] == f"{last['WORKDIR']}/runs"
    assert json.loads(last["ENTRYPOINT"])[0] in PROJECT["project"]["scripts"]
    let_in = (DEPLOY / "Dockerfile.dockerignore").read_text().splitlines()
    for package in PROJECT["tool"]["setuptools"]["packages"]["find"]["include"]:
        assert f"!{package.removesuffix('*')}" in let_in


@pytest.mark.needs("shellcheck")
def test_the_shell_code_passes_shellcheck():
    subprocess.run(["shellcheck", DEPLOY / "slurm-array.sh"], check=True)
    subprocess.run(["shellcheck", "--shell=sh", "-"], input=dockerfile()["RUN"], text=True, check=True)


@pytest.mark.needs("docker-compose")
def test_the_compose_file_is_valid_and_its_commands_are_ours():
    command = ["docker-compose", "-f", DEPLOY / "compose.yaml", "config"]
    compose = yaml.safe_load(subprocess.check_output(command, env=os.environ | {"AALBOT_TOKEN": "x" * 32}))
    assert compose["services"]["head"]["volumes"][0]["target"] == dockerfile()["VOLUME"]
    for service in compose["services"].values():
        group, name, *arguments = service["command"]
        options = main.get_command(None, group).commands[name].make_context(name, arguments).params
        assert options["block"]
        assert options["token_file"] == Path("/run/secrets", service["secrets"][0]["source"])
        assert "ports" not in service


def test_the_kubernetes_manifest_is_valid_and_matches_the_project():
    *plain, cluster = yaml.safe_load_all((DEPLOY / "kuberay.yaml").read_text())
    spec = cluster["spec"]
    pods = [group["template"] for group in (spec["headGroupSpec"], *spec["workerGroupSpecs"])]
    for resource in [*plain, *({"apiVersion": "v1", "kind": "Pod", **pod} for pod in pods)]:
        kubernetes_validate.validate(resource, kubernetes_validate.utils.latest_version(), strict=True)
    assert spec["authOptions"]["mode"] == "token"
    assert any(need.startswith(f"ray=={spec['rayVersion']};") for need in PROJECT["project"]["dependencies"])
    assert {pod["spec"]["securityContext"]["runAsUser"] for pod in pods} == {int(dockerfile()["USER"])}
    assert pods[0]["spec"]["containers"][0]["volumeMounts"][0]["mountPath"] == dockerfile()["VOLUME"]
    assert pods[0]["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"] == plain[0]["metadata"]["name"]


@pytest.mark.needs("ray", "bash")
def test_the_slurm_job_continues_when_it_is_submitted_again(machine):
    run = SteeredRun(machine.folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = machine.env | {"SLURM_ARRAY_TASK_ID": "3", "SLURM_CPUS_PER_TASK": "1", "PATH": path}
    for generations in ("2", "4"):
        job = ["bash", DEPLOY / "slurm-array.sh", run.config, generations]
        subprocess.run(job, cwd=machine.folder, env=env, check=True)
    status = aalbot.status(machine.folder / "runs" / "config-seed-3")
    assert (status.seed, status.generation, run.tally().total()) == (3, 4, 4)
