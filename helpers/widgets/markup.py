"""Small pieces of HTML. Whatever text goes into them stays text."""

from base64 import b64encode
from html import escape

from ..plots.style import WIDTH


def text(words: str) -> str:
    """Words as HTML. Dollar signs are fenced off, or two of them would start a formula."""
    return escape(words).replace("$", "<span>$</span>")


def caption(words: str) -> str:
    """A paragraph."""
    style = f"max-width: {WIDTH}px; line-height: 1.4; margin: 2px 0"
    return f'<p class="mathjax_ignore" style="{style}">{text(words)}</p>'


def box(words: str, colour: str) -> str:
    """A message with a coloured edge."""
    style = f"border-left: 4px solid {colour}; padding-left: 8px; overflow-wrap: anywhere"
    return f'<div role="status" style="{style}">{caption(words)}</div>'


def address(content: bytes, kind: str = "image/png") -> str:
    """An address that holds the file itself."""
    return f"data:{kind};base64,{b64encode(content).decode()}"
