"""The commands that the docs show run as typed, and their links lead somewhere."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from page import Page

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("OURO_BUILD", ROOT / "build"))
PAGES = [Page(path) for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))]


def copy_checkout(scratch):
    for folder in ("docs", "host", "rtl", "scripts", "systemc", "tb", "tests"):
        shutil.copytree(ROOT / folder, scratch / folder)
    (scratch / "build/tests").mkdir(parents=True)
    for folder in ("bin", "include", "lib", "tb", "tests/bin"):
        (scratch / "build" / folder).symlink_to(BUILD / folder)


def first_failure(page):
    """Runs a page's blocks in order, in a copy of the checkout that no other page sees."""
    environment = os.environ | {"PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory(suffix=" with a space") as scratch:
        copy_checkout(Path(scratch))
        for line, commands in page.commands():
            if "/tmp/" in commands:
                return f"{page.path}:{line}: write into the working folder; /tmp outlives the test"
            run = subprocess.run(
                ["bash", "-ex", "-o", "pipefail", "-c", commands],
                cwd=scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
            )
            if run.returncode != 0:
                return f"{page.path}:{line}: exit code {run.returncode}\n{run.stderr}"
    return None


class Docs(unittest.TestCase):
    def page_of(self, text):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "page.md"
        path.write_text(text)
        return Page(path)

    def test_every_sh_block_runs_as_typed(self):
        pages = [page for page in PAGES if page.commands()]
        self.assertGreater(len(pages), 10)
        for page in pages:
            with self.subTest(page.path.name):
                before = os.times()
                if failure := first_failure(page):
                    self.fail(failure)
                print(f"{page.path.name}: {sum(os.times()[:4]) - sum(before[:4]):.1f} s of CPU")

    def test_the_released_manuals_commands_still_run(self):
        self.assertIsNone(first_failure(Page(Path(__file__).with_name("released.md"))))

    def test_every_link_leads_to_a_file_and_a_heading(self):
        self.assertEqual([f"{page.path.name}: {link}" for page in PAGES for link in page.broken_links()], [])

    def test_a_broken_command_is_found_even_before_one_that_works(self):
        page = self.page_of("```console\n$ false\n```\n\n```sh\nouro run --lod 0.1 | cat\nouro --version\n```\n")
        self.assertRegex(first_failure(page), r"(?s)page.md:5: exit code 2.*--lod")

    def test_a_broken_link_is_found(self):
        page = self.page_of("# `A`, b\n[x](#a-b) [x](page.md#c) [x](gone.md) `x[0](y)`\n```sh\n# c\n```\n")
        self.assertEqual(page.broken_links(), ["page.md#c", "gone.md"])


if __name__ == "__main__":
    unittest.main()
