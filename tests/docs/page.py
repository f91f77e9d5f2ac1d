"""What a Markdown page holds: commands, headings and links."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Page:
    path: Path

    def commands(self) -> list[tuple[int, str]]:
        """Each `sh` block, with the line of its fence."""
        text = self.path.read_text(encoding="utf-8")
        blocks = (block for block in FENCED.finditer(text) if block[1] in ("sh", "bash"))
        return [(1 + text.count("\n", 0, block.start()), block[2]) for block in blocks]

    def prose(self) -> str:
        return FENCED.sub("", self.path.read_text(encoding="utf-8"))

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        headings = re.findall(r"^#+ (.*)$", self.prose(), re.MULTILINE)
        names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        return {*names, *(f"{name}-{repeat}" for name in names for repeat in range(1, names.count(name)))}

    def broken_links(self) -> list[str]:
        links = re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", self.prose()))
        return [link for link in links if not self.leads_somewhere(link)]

    def leads_somewhere(self, link: str) -> bool:
        parts = urlsplit(link)
        if parts.scheme:
            return True
        target = self.path.parent / unquote(parts.path) if parts.path else self.path
        return target.exists() and (not parts.fragment or parts.fragment in Page(target).anchors())
