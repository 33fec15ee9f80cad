"""Frases y tablas, y cómo se escriben en cada destino."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from minicuadrados.formato.formulas import Ecuacion
from minicuadrados.formato.numeros import Formula
from minicuadrados.formato.texto import texto_latex, texto_markdown

Destino = Literal["texto", "markdown", "latex", "html"]


class Ajeno(str):
    """Texto del usuario, como el nombre de una columna: ni en Markdown cuenta como marcado."""


class Frase:
    """Prosa con piezas dentro: texto propio, texto `Ajeno`, fórmulas u otras frases."""

    def __init__(self, *piezas: Any) -> None:
        self.piezas = piezas

    def __str__(self) -> str:
        return escribir(self)


@dataclass(frozen=True)
class Tabla:
    """Cada celda es algo que `escribir` entiende. Las `rotulos` primeras columnas van a la
    izquierda; las demás, a la derecha."""

    encabezado: Sequence[Any]
    filas: Sequence[Sequence[Any]]
    rotulos: int = 0


def escribir(
    cosa: Any,
    destino: Destino = "texto",
    coma: bool = False,
    formula: Callable[[Formula], str] | None = None,
) -> str:
    """Un texto, una fórmula, una frase o una tabla, listos para pegar en ese destino.

    Quien compone las fórmulas de otro modo (en MathML, por ejemplo) lo dice con `formula`.

    >>> from minicuadrados.formato.numeros import Valor
    >>> frase = Frase(Ajeno("<T>"), " vale ", Valor(-1.5e-7))
    >>> print(escribir(frase, "html", coma=True))
    &lt;T&gt; vale −1,5 × 10⁻⁷
    """
    if isinstance(cosa, Tabla):
        filas = [cosa.encabezado, *cosa.filas]
        celdas = [[escribir(celda, destino, coma, formula) for celda in fila] for fila in filas]
        return _TABLAS[destino](celdas, [j < cosa.rotulos for j in range(len(cosa.encabezado))])
    if isinstance(cosa, Frase):
        return "".join(escribir(pieza, destino, coma, formula) for pieza in cosa.piezas)
    if isinstance(cosa, Formula):
        return formula(cosa) if formula else _formula(cosa, destino, coma)
    if destino == "markdown" and isinstance(cosa, Ajeno):
        return texto_markdown(cosa)
    if destino == "html":
        return html.escape(str(cosa))
    return texto_latex(str(cosa)) if destino == "latex" else str(cosa)


def _formula(formula: Formula, destino: Destino, coma: bool) -> str:
    if destino == "texto":
        return formula.escribir("texto", coma)
    if destino == "html":
        return html.escape(formula.escribir("unicode", coma))
    # Con un par de $ por sumando, una ecuación larga se parte sola en una pantalla estrecha.
    trozos = formula.trozos if isinstance(formula, Ecuacion) else [formula]
    return " ".join(f"${'{}' * (j > 0)}{t.escribir('latex', coma)}$" for j, t in enumerate(trozos))


def _en_texto(filas: list[list[str]], izquierda: list[bool]) -> str:
    anchos = [max(map(len, columna)) for columna in zip(*filas, strict=True)]
    formatos = [f"{'<' if i else '>'}{a}" for i, a in zip(izquierda, anchos, strict=True)]
    return "\n".join("  ".join(map(format, fila, formatos)).rstrip() for fila in filas)


def _en_markdown(filas: list[list[str]], izquierda: list[bool]) -> str:
    raya = ["---" if i else "--:" for i in izquierda]
    return "\n".join(f"| {' | '.join(fila)} |" for fila in [filas[0], raya, *filas[1:]])


def _en_latex(filas: list[list[str]], izquierda: list[bool]) -> str:
    encabezado, *cuerpo = (" & ".join(fila) + r" \\" for fila in filas)
    inicio = rf"\begin{{tabular}}{{{''.join('l' if i else 'r' for i in izquierda)}}}"
    raya = r"\hline"
    return "\n".join([inicio, raya, encabezado, raya, *cuerpo, raya, r"\end{tabular}"])


def _en_html(filas: list[list[str]], izquierda: list[bool]) -> str:
    def renglon(fila: list[str], marca: str) -> str:
        lados = (f'style="text-align:{"left" if i else "right"}"' for i in izquierda)
        celdas = (f"<{marca} {lado}>{c}</{marca}>" for c, lado in zip(fila, lados, strict=True))
        return f"<tr>{''.join(celdas)}</tr>"

    cuerpo = "\n".join(renglon(fila, "td") for fila in filas[1:])
    return (
        f"<table>\n<thead>{renglon(filas[0], 'th')}</thead>\n<tbody>\n{cuerpo}\n</tbody>\n</table>"
    )


_TABLAS = {"texto": _en_texto, "markdown": _en_markdown, "latex": _en_latex, "html": _en_html}


class Mostrable:
    """Un resultado que se muestra solo: compuesto en un cuaderno, alineado en una terminal."""

    def bloques(self) -> Sequence[Any]:
        """Sus frases, fórmulas y tablas, en orden."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(escribir(bloque) for bloque in self.bloques())

    def _repr_markdown_(self) -> str:
        return "\n\n".join(escribir(bloque, "markdown") for bloque in self.bloques())
