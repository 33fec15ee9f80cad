"""De Markdown a HTML, como lo hace Jupyter: primero se apartan las fórmulas."""

import html
import re
from collections.abc import Callable

from markdown_it import MarkdownIt

_PIEZA = re.compile(
    r"""(?P<codigo>`+)[\s\S]*?(?P=codigo) | \\[\\$]
      | \$\$(?P<aparte>[\s\S]+?)\$\$
      | (?P<entorno>\\begin\{(?P<nombre>[a-z]+\*?)\}[\s\S]*?\\end\{(?P=nombre)\})
      | \$(?P<linea>(?:\\.|[^$\\\n]|\n(?![ \t]*\n))+)\$""",
    re.VERBOSE,
)
_HUECO = re.compile("\ue000([0-9]+)\ue001")


def _para_katex(tex: str, aparte: bool) -> str:
    return f'<span class="tex{" aparte" * aparte}">{tex}</span>'


def a_html(markdown: str, formula: Callable[[str, bool], str] = _para_katex) -> str:
    r"""`formula` escribe cada fórmula: recibe su LaTeX, ya escapado, y si va en renglón aparte.

    >>> print(a_html("*Si* $|a*b*c| < 1$, usa `$x$`."), end="")
    <p><em>Si</em> <span class="tex">|a*b*c| &lt; 1</span>, usa <code>$x$</code>.</p>
    """
    formulas: list[tuple[str, bool]] = []

    def apartar(pieza: re.Match[str]) -> str:
        tex = pieza["aparte"] or pieza["entorno"] or pieza["linea"]
        if not tex:
            return pieza[0]
        if markdown[markdown.rfind("\n", 0, pieza.start()) + 1 :].startswith(">"):
            tex = tex.replace("\n>", "\n")  # la fórmula sigue dentro de una cita
        formulas.append((html.escape(tex.strip()), not pieza["linea"]))
        return f"\ue000{len(formulas) - 1}\ue001"

    def reponer(texto: str, escribir: Callable[[str, bool], str]) -> str:
        return _HUECO.sub(lambda hueco: escribir(*formulas[int(hueco[1])]), texto)

    lector = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    texto = lector.render(_PIEZA.sub(apartar, markdown))
    # Dentro de una etiqueta, como en el `alt` de una imagen, una fórmula solo puede ser texto.
    texto = re.sub(r"<[^<>]*>", lambda etiqueta: reponer(etiqueta[0], lambda tex, _: tex), texto)
    return reponer(texto, formula)
