"""Where the form's data comes from: an example, an upload, a path or pasted text."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..datasets import HOME
from ..keeping import names_for
from ..tables.files import MAX_BYTES
from ..widgets.controls import WHOLE_LABEL, button, choice, discard, row

EXAMPLES = {
    "Sweets (simulated)": "brigadeiros",
    "Job applications": "applications",
    "Pupils in schools": "pupils",
    "DAX prices": "dax",
}
PROMPTS = {
    "Upload": f"Choose a CSV file or a workbook, of up to {MAX_BYTES // 10**6} MB. Jupyter may "
    "drop a large one in silence: if its name does not appear here, use Path.",
    "Path": "Type the path of a CSV file or a workbook, and press Enter.",
    "Paste": "Paste numbers, or cells from a spreadsheet, and press Read.",
}
TYPED = {"continuous_update": False, "style": WHOLE_LABEL, "layout": {"flex": "1 1 200px"}}
COPIES = Path("my-data")
LONGEST_IN_CODE = 1000  # letters of pasted text


@dataclass
class Brought:
    """A file as the reader takes it, and as the offered code names it."""

    name: str
    file: Any
    code: str
    note: str = ""


def with_a_copy(name: str, file_name: str, content: bytes) -> Brought:
    """The offered code needs a file, so keep one. No other file is ever overwritten."""
    if len(content) > MAX_BYTES:  # the reader will refuse it
        return Brought(name, content, "")
    try:
        COPIES.mkdir(exist_ok=True)
        for path in names_for(COPIES / Path(file_name.replace("\\", "/")).name):
            if not os.path.lexists(path):
                path.write_bytes(content)
            if path.is_file() and path.read_bytes() == content:
                break
    except OSError as error:
        note = f"No copy could be kept ({error.strerror}). To run the code, save it as {file_name}."
        return Brought(name, content, repr(file_name), note)
    return Brought(
        name, content, repr(path.as_posix()), f"A copy is kept as {path.as_posix()}."
    )


class Source:
    """Calls `changed` with what is brought, or with None while there is nothing."""

    def __init__(self, changed: Callable[[Brought | None], None]) -> None:
        self.changed = changed
        self.uploaded: Brought | None = None
        self.row = row()
        self.origin = widgets.ToggleButtons(options=["Example", *PROMPTS])
        self.origin.style.button_width = "auto"
        self.example = choice("Example", EXAMPLES)
        self.upload = widgets.FileUpload()
        self.path = widgets.Text(description="Path", **TYPED)
        self.paste = widgets.Textarea(description="Text", rows=4, **TYPED)
        self.read = button("Read")
        self.origin.observe(self.change_origin, "value")
        for control in self.example, self.path, self.read:
            control.observe(self.send, "value")

    def change_origin(self, change: object = None) -> None:
        if self.origin.value == "Upload":
            discard(self.upload)  # if the server dropped its file, it would wait for ever
            self.upload = widgets.FileUpload(description="Choose a file")
            self.upload.observe(self.receive, "value")
        controls = {
            "Example": [self.example],
            "Upload": [self.upload],
            "Path": [self.path, self.read],
            "Paste": [self.paste, self.read],
        }
        self.row.children = [self.origin, *controls[self.origin.value]]
        self.send()

    def receive(self, change: object = None) -> None:
        """Keep the latest upload only, and empty the button so that it can be sent again."""
        if self.upload.value:
            file = self.upload.value[0]
            self.uploaded = with_a_copy(file.name, file.name, bytes(file.content))
            self.upload.value = ()
            self.send()

    def send(self, change: object = None) -> None:
        self.changed(self.brought())

    def brought(self) -> Brought | None:
        if self.origin.value == "Upload":
            return self.uploaded
        if self.origin.value == "Paste":
            return pasted(self.paste.value)
        path = self.path.value.strip().strip("\"'")
        if self.origin.value == "Example":
            path = str(HOME / "data" / f"{self.example.value}.csv")
        return Brought(os.path.basename(path) or path, path, repr(path)) if path else None


def pasted(text: str) -> Brought | None:
    if not text.strip():
        return None
    if len(text) <= LONGEST_IN_CODE:
        return Brought(
            "the pasted text", StringIO(text), repr(text.rstrip("\n") + "\n") + ".encode()"
        )
    return with_a_copy("the pasted text", "pasted.txt", text.encode(errors="replace"))
