#!/usr/bin/env python3
"""Times `algo lsp` on a program of 2,000 lines, and prints a Markdown table.

Each figure runs from a change of the text to the answer, so it includes reading the program again.
"""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ALGO = ROOT / "target" / "release" / "algo"
LINES = 2000
ROUNDS = 30
START = """\
constante TAILLE = 8
type Pion = enregistrement
  rang, valeur : entier
fin enregistrement
"""
ROUTINE = """\
// La somme des pions qui passent le seuil.
fonction somme_{n}(pions : tableau[1..TAILLE] de Pion, seuil : entier) : entier
  total ← 0
  pour i de 1 à TAILLE faire
    si pions[i].valeur > seuil et pions[i].rang mod 2 = 0 alors
      total ← total + max(pions[i].valeur, {n})
    sinon
      écrire "Le pion ", i, " ne compte pas"
    fsi
  fpour
  retourner total
fin fonction
"""
END = """\
plateau : tableau[1..TAILLE] de Pion
bilan ← somme_1(plateau, plateau[1].valeur)
écrire bilan
"""
# Each request, and the text of the last lines that the cursor stands after.
REQUESTS = [
    ("hover", "écrire bil"),
    ("completion", "écrire bi"),
    ("signatureHelp", "somme_1(plateau,"),
    ("definition", "← somme"),
    ("references", "plateau[1].val"),
    ("rename", "plateau[1].val"),
    ("codeAction", "écrire bil"),
    ("documentSymbol", ""),
    ("foldingRange", ""),
    ("semanticTokens/full", ""),
    ("formatting", ""),
    ("onTypeFormatting", "écrire bilan\n"),
]


class Server:
    def __init__(self, uri: str) -> None:
        self.process = subprocess.Popen(
            [ALGO, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.document = {"uri": uri, "languageId": "algo", "version": 1}
        self.is_checked = False

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        assert self.process.stdin
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, mark: bytes) -> bytes:
        """The next message that starts so. Decoding it is the editor's own time."""
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split()[1])
            body = self.process.stdout.read(length + 2)
            self.is_checked |= b"publishDiagnostics" in body[:80]
            if mark in body[:80]:
                return body

    def time(self, text: str, request: str | None, after: str, delay: float = 0) -> float:
        """In milliseconds, up to the answer, or without a request up to the diagnostics."""
        before = text[: text.rindex(after) + len(after)].split("\n")
        cursor = {"line": len(before) - 1, "character": len(before[-1])}
        params = {
            "textDocument": self.document,
            "position": cursor,
            "range": {"start": cursor, "end": cursor},
            "context": {
                "includeDeclaration": True,
                "diagnostics": [],
                "triggerKind": 1,
                "isRetrigger": False,
            },
            "options": {"tabSize": 2, "insertSpaces": True},
            "ch": "\n",
            "newName": "poids",
        }
        change = {"textDocument": self.document, "contentChanges": [{"text": text}]}
        self.is_checked = False
        start = time.perf_counter()
        self.send("textDocument/didChange", change)
        if delay:
            time.sleep(delay)
            start = time.perf_counter()
        if request:
            self.send(f"textDocument/{request}", params, id=1)
        answer = self.wait_for(b'"id"' if request else b"publishDiagnostics")
        taken = time.perf_counter() - start
        assert "error" not in json.loads(answer), answer
        if not self.is_checked:
            self.wait_for(b"publishDiagnostics")
        return taken * 1000


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    count = LINES // ROUTINE.count("\n")
    right = START + "".join(ROUTINE.format(n=n) for n in range(count)) + END
    slip = ("retourner total", "retourner totl")
    texts = {
        "right": right,
        "one slip": right.replace(*slip, 1),
        "three mistakes": right.replace(*slip, 1)
        .replace("total ← 0", "total ← 0 +", 1)
        .replace("écrire", "écrir", 1),
    }
    with tempfile.TemporaryDirectory() as folder:
        server = Server((Path(folder) / "long.algo").as_uri())
        server.send("initialize", {"capabilities": {}}, id=0)
        opened = {**server.document, "text": right}
        server.send("textDocument/didOpen", {"textDocument": opened})
        server.wait_for(b"publishDiagnostics")
        print(right.count("\n"), f"lines; median and worst of {ROUNDS}, in ms\n")
        print("| request |", " | ".join(texts), "|")
        rows: list[tuple[str, str | None, str, float]] = [("diagnostics", None, "", 0.0)]
        rows += [(request, request, after, 0) for request, after in REQUESTS]
        rows += [("completion of a field", "completion", "plateau[1].", 0)]
        rows += [("completion, amid the fixes", "completion", "écrire bi", 0.02)]
        print("| --- " * (len(texts) + 1) + "|")
        for title, request, after, delay in rows:
            cells = []
            for text in texts.values():
                times = [server.time(text, request, after, delay) for _ in range(ROUNDS)]
                cells.append(f"{statistics.median(times):.0f}, {max(times):.0f}")
            print(f"| {title} |", " | ".join(cells), "|")
        server.process.kill()


if __name__ == "__main__":
    main()
