import subprocess

import pytest

from tests.support.browser import NO_WEBGL, SCREENS, file_server
from tests.support.export import FIRST_DAY
from tests.support.processes import environment
from tests.support.server import VILLAGE


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    command = [VILLAGE, "demo", *FIRST_DAY, "--export", folder / "sub/path"]
    subprocess.run(command, check=True, env=environment(tmp_path_factory.mktemp("home")))
    return folder


@pytest.fixture(scope="session")
def demo_url(demo_folder):
    """The exported demo, under a sub-path of a plain file server."""
    with file_server(demo_folder) as url:
        yield f"{url}/sub/path/"


@pytest.fixture(params=SCREENS)
def screen(request, new_page):
    """A page of each size, without the picture, which is slow to draw here."""
    page = new_page(**SCREENS[request.param])
    page.add_init_script(NO_WEBGL)
    return page
