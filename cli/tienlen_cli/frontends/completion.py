"""What Tab offers at the prompt: the legal plays, the controls, and their arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tienlen_cli.parsing.commands import Controls, bare
from tienlen_cli.tables import Scene


class LineCompleter(Completer):
    """Completes whole lines. `scene` gives the table on show, if there is one yet."""

    def __init__(self, controls: Controls, scene: Callable[[], Scene | None]) -> None:
        self._controls, self._scene = controls, scene

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text, scene = document.text_before_cursor, self._scene()
        typed = (bare(text) + " " * text.endswith(" ")).lstrip()
        for line in self._lines(text, scene) if scene else ():
            if bare(line).startswith(typed):
                yield Completion(line, -len(text))

    def _lines(self, text: str, scene: Scene) -> list[str]:
        command = self._controls.read(text)
        if command and command.control.argument and (command.argument or text.endswith(" ")):
            head = text.rstrip().removesuffix(command.argument).rstrip()
            return [f"{head} {argument}" for argument in command.control.argument(scene)]
        plays = [str(move) for move in scene.view.legal_moves() if move.cards] if scene.view else []
        offered = [control for control in self._controls if control.offered(scene)]
        words = [control.word for control in offered] + [control.name for control in offered]
        return list(dict.fromkeys(plays + words))
