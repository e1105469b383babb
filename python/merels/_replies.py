"""What a call gives back: a reply, or an error."""

import json
from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """A game, a position, a move or a request was refused, or the rules failed in play.

    It prints as the whole report, with the lines at fault. `code` is a stable name such as
    `unknown-name`, and `findings` has each problem with its file, line and column.
    """

    def __init__(
        self, report: str, code: str = "", findings: Sequence[dict[str, Any]] = ()
    ) -> None:
        super().__init__(report)
        self.report = report
        self.code = code
        self.findings = list(findings)


def error(report: str, code: str, findings: str) -> Error:
    """The compiled module raises what this gives."""
    found = json.loads(findings)
    if len(found) == 1 and found[0]["file"] is None:
        # With no line to show, a frame would hold nothing.
        sentence = found[0]["message"].removesuffix(".") + "."
        report = " ".join(filter(None, [sentence, found[0]["help"]]))
    return Error(report.strip(), code, found)


class Reply(dict[str, Any]):
    """The fields of a command's JSON. It prints as the command does.

    `html` is a playtest's report as a web page, and `weights` is what `learn` has learnt.
    """

    text = ""
    html: str | None = None
    weights: bytes | None = None

    def __str__(self) -> str:
        return self.text or repr(self)


def reply(data: str, text: str = "") -> Reply:
    made = Reply(json.loads(data))
    made.text = text.rstrip()
    return made


def playtest(report: tuple[tuple[str, str], str]) -> Reply:
    made = reply(*report[0])
    made.html = report[1]
    return made
