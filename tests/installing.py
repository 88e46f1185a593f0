"""Check that an installed copy works outside the checkout: `python -m tests.installing`.

It installs a wheel, and then the last commit by its git URL, each into a clean environment. That
takes minutes and a package index, so it is a step of CI and not part of the test suite.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.games import OPENING
from tests.harness.processes import until
from tests.harness.sites import Deployment
from tests.problems import BOARD, BOARD_SCORE

CHECKOUT = Path(__file__).resolve().parents[1]


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", *arguments], check=True)


def all_compiled(python):
    script = (
        "from pokersite.problems import KINDS as K; print({k.is_compiled() for k in K.values()})"
    )
    return subprocess.check_output([python, "-I", "-c", script], text=True).strip() == "{True}"


def check(source, folder):
    folder.mkdir()
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    programs = folder / "venv" / "bin"
    pip(programs / "python", "install", "-c", CHECKOUT / "requirements" / "site.txt", source)
    # The working folder may well hold something else that is called `engine`.
    (folder / "engine.py").write_text("raise ImportError('the wrong engine')")
    with Deployment(folder) as deployment:
        site = deployment.serve(command=[programs / "pokersite"])
        assert site.output.count("Compiling") == 1, site.output
        job = site.finished(site.submit(BOARD), seconds=600)
        assert job["result"]["score"] == BOARD_SCORE
        for path in ("/", "/boards/new/", job["share_url"], "/api/docs/", "/admin/login/"):
            assets = re.findall(r'"(/static/[^"]+)"', site.get(path).text)
            assert any(asset.endswith(".css") for asset in assets), path
            assert all(site.get(asset).ok for asset in assets), path
        assert site.get(job["share_url"] + "preview.png").content.startswith(b"\x89PNG")
        until(lambda: all_compiled(programs / "python"), seconds=900, pause=5)
        advice = site.request("POST", "/api/v1/advice/", json=OPENING).json()
        assert site.finished(advice)["result"]["basis"] == "full_training"
        site.restart()
        assert "Compiling" not in site.output
        assert site.read(job)["result"] == job["result"]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
        [wheel] = folder.glob("*.whl")
        for kind, source in (("wheel", wheel), ("git", f"git+{CHECKOUT.as_uri()}")):
            check(source, folder / kind)
            print(f"The {kind} install serves styled pages, solves a board and has the weights.")


if __name__ == "__main__":
    main()
