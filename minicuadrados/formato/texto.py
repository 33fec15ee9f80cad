"""Para que un nombre como `T_1 (%)`, `<b>` o `$x$` siga siendo texto allí donde se escriba."""

import unicodedata
from collections.abc import Sequence
from typing import Any

SUBINDICES = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERINDICES = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LATEX = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
}
# Lo que pdflatex no trae como texto, en modo matemático.
_MATEMATICOS = {
    **{c: "\\" + unicodedata.name(c).split()[-1].lower() for c in "αβγδεζηθικμνξπρστυφχψω"},
    **{c: "\\" + unicodedata.name(c).split()[-1].title() for c in "ΓΔΘΞΠΣΦΨΩ"},
    **{chr(signo): f"^{{{chr(c)}}}" for c, signo in SUPERINDICES.items()},
    **{chr(signo): f"_{{{chr(c)}}}" for c, signo in SUBINDICES.items()},
    **{"λ": r"\lambda", "Λ": r"\Lambda", "∆": r"\Delta", "−": "-", "√": r"\surd"},
    **{"≈": r"\approx", "≤": r"\le", "≥": r"\ge", "∞": r"\infty", "→": r"\to"},
}
_LATEX |= {c: f"${orden}$" for c, orden in _MATEMATICOS.items()}


def texto_latex(texto: str) -> str:
    r"""Para el modo texto de un documento LaTeX.

    >>> print(texto_latex("ΔT_1 (%)"))
    $\Delta$T\_1 (\%)
    """
    return "".join(_LATEX.get(c, c) for c in unicodedata.normalize("NFC", texto))


def texto_markdown(texto: str) -> str:
    """Para Markdown. Dentro de `<code>` no se componen fórmulas ni se crean enlaces.

    >>> texto_markdown("$x$")
    '<code>&#36;x&#36;</code>'
    """
    return (
        f"<code>{''.join(c if c.isalnum() or c == ' ' else f'&#{ord(c)};' for c in texto)}</code>"
    )


def enumerar(cosas: Sequence[str]) -> str:
    """Una lista en prosa.

    >>> enumerar(["a", "b", "c"])
    'a, b y c'
    """
    return "".join(intercalar(cosas))


def intercalar(cosas: Sequence[Any]) -> list[Any]:
    """Las cosas, con sus comas y su «y» en medio."""
    piezas = [pieza for cosa in cosas for pieza in (", ", cosa)][1:]
    if len(cosas) > 1:
        piezas[-2] = " y "
    return piezas
