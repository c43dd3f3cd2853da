"""The package, installed as users install it and run away from the checkout."""

import re
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.processes import ROOT, environment, stop

pytestmark = pytest.mark.services


def pip_install(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([*pip, "--no-compile", requirement], check=True, cwd=folder)


def assert_serves_the_island(folder):
    village = folder / "venv/bin/village"
    env = environment(folder / "home", PATH="/nowhere")  # No Node, and no checkout.
    subprocess.run([village, "check"], check=True, cwd=folder, env=env)
    command = [village, "demo", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as demo:
        try:
            url = next(line for line in demo.stdout if b"http" in line).strip().decode()
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
                script = re.search(r'src="(.+?\.js)"', http.get("").text)[1]
                assert http.get(script).is_success
                with http.stream("GET", "api/stream") as stream:
                    assert '"actor":"nora"' in next(stream.iter_lines())
        finally:
            stop(demo)


def test_a_wheel_works_on_its_own(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)  # By way of the source archive.
    (wheel,) = tmp_path.glob("*.whl")
    packed = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in packed if "dist-info" not in name} == {"director", "village_server"}
    pip_install(tmp_path, wheel)
    assert_serves_the_island(tmp_path)


def test_an_install_from_a_git_address_builds_the_page(tmp_path):
    pip_install(tmp_path, f"git+file://{ROOT}")
    assert_serves_the_island(tmp_path)
