"""Where the form's data comes from: an example, an upload, a path or pasted text."""

import os
from collections.abc import Callable
from io import StringIO
from typing import Any

import ipywidgets as widgets

from ..datasets import HOME
from ..widgets.controls import WHOLE_LABEL, button, choice, discard, row
from .files import MAX_BYTES

EXAMPLES = {"Sweets (simulated)": "brigadeiros", "Job applications": "applications"}
EXAMPLES |= {"Pupils in schools": "pupils", "DAX prices": "dax"}
PROMPTS = {
    "Upload": f"Choose a CSV file or a workbook, of up to {MAX_BYTES // 10**6} MB. Jupyter may "
    "drop a large one in silence: if its name does not appear here, use Path.",
    "Path": "Type the path of a CSV file or a workbook, and press Enter.",
    "Paste": "Paste numbers, or cells from a spreadsheet, and press Read.",
}
TYPED = {"continuous_update": False, "style": WHOLE_LABEL, "layout": {"flex": "1 1 200px"}}


class Source:
    """Calls `changed` with a file's name, the file as the reader takes it, and the file as code."""

    def __init__(self, changed: Callable[[str, Any, str], None]) -> None:
        self.changed, self.uploaded, self.row = changed, ("", None), row()
        self.origin = widgets.ToggleButtons(options=["Example", *PROMPTS])
        self.origin.style.button_width = "auto"
        self.example, self.upload = choice("Example", EXAMPLES), widgets.FileUpload()
        self.path, self.read = widgets.Text(description="Path", **TYPED), button("Read")
        self.paste = widgets.Textarea(description="Text", rows=4, **TYPED)
        self.origin.observe(self.change_origin, "value")
        for control in self.example, self.path, self.read:
            control.observe(self.send, "value")

    def change_origin(self, change: object = None) -> None:
        discard(self.upload)  # if the server dropped its file, it would wait for ever
        self.upload = widgets.FileUpload(description="Choose a file")
        self.upload.observe(self.receive, "value")
        own = [[self.example], [self.upload], [self.path, self.read], [self.paste, self.read]]
        self.row.children = [self.origin, *own[self.origin.index]]
        self.send()

    def receive(self, change: object = None) -> None:
        """Keep the latest upload only, and empty the button so that it can be sent again."""
        if self.upload.value:
            self.uploaded = self.upload.value[0].name, self.upload.value[0].content
            self.upload.value = ()
            self.send()

    def send(self, change: object = None) -> None:
        path, text = self.path.value.strip().strip("\"'"), self.paste.value
        if self.origin.value == "Example":
            path = str(HOME / "data" / f"{self.example.value}.csv")
        if self.origin.value == "Upload":
            self.changed(*self.uploaded, repr(self.uploaded[0]))
        elif self.origin.value == "Paste":
            code = f"StringIO({text!r})" if len(text) <= 20_000 else "'pasted.txt'"
            self.changed("the pasted text", StringIO(text) if text.strip() else None, code)
        else:
            self.changed(os.path.basename(path) or path, path or None, repr(path))
