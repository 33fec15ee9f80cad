"""Los apuntes de la pizarra (títulos, frases y fórmulas), cómo se acomodan y cómo se exportan."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from minicuadrados.formato.bloques import Frase, escribir
from minicuadrados.formato.formulas import Simbolo
from minicuadrados.formato.numeros import Valor

ANCHO_DE_HOJA = 70  # caracteres que caben en el papel, o en un cuaderno abierto a media pantalla


@dataclass
class Titulo:
    texto: str


@dataclass
class Aparte:
    """Una fórmula de LaTeX, en su propio renglón."""

    latex: str


class Datos(Aparte):
    """Los datos de un problema: de cada nombre, en LaTeX, a sus valores."""

    def __init__(self, columnas: Mapping[str, Any]) -> None:
        self.columnas = columnas
        filas = [[n, *(Valor(v, 12).escribir("latex") for v in c)] for n, c in columnas.items()]
        self.latex = rejilla("c|" + "r" * (len(filas[0]) - 1), filas, [len(filas) - 1 or -1])


Apunte = Titulo | Frase | Aparte


def frase(plantilla: str, *formulas: Any) -> Frase:
    """Prosa con una fórmula de LaTeX en cada `{}`.

    >>> escribir(frase("Hay {} puntos.", "n = 3"), "markdown")
    'Hay $n = 3$ puntos.'
    """
    primero, *trozos = plantilla.split("{}")
    pares = zip((Simbolo(*[str(f)] * 3) for f in formulas), trozos, strict=True)
    return Frase(primero, *(pieza for par in pares for pieza in par))


class Hoja:
    """Unos apuntes, que Jupyter muestra ya compuestos. Sus `partes` quedan como atributos."""

    def __init__(self, bloques: Sequence[Apunte], **partes: Any) -> None:
        self.bloques = bloques
        vars(self).update(partes)

    def markdown(self) -> str:
        """El texto en Markdown, con las fórmulas entre `$`."""
        return "\n\n".join(map(_en_markdown, self.bloques)) + "\n"

    def latex(self) -> str:
        """El texto para pegar en un documento de LaTeX que cargue `amsmath`."""
        return "".join(map(_en_latex, self.bloques)).lstrip()

    def html(self, componer: Callable[[str, bool], str]) -> str:
        """En HTML; `componer(latex, aparte)` escribe cada fórmula."""
        return "\n".join(_en_html(bloque, componer) for bloque in self.bloques)

    def __eq__(self, otra: object) -> bool:
        return isinstance(otra, Hoja) and self.markdown() == otra.markdown()

    _repr_markdown_ = __repr__ = markdown


def _en_markdown(apunte: Apunte) -> str:
    if isinstance(apunte, Frase):
        return escribir(apunte, "markdown")
    return f"**{apunte.texto}**" if isinstance(apunte, Titulo) else f"$$\n{apunte.latex}\n$$"


def _en_latex(apunte: Apunte) -> str:
    if isinstance(apunte, Frase):
        return f"\n{escribir(apunte, 'latex')}\n"
    if isinstance(apunte, Titulo):
        return f"\n\\subsection*{{{escribir(apunte.texto, 'latex')}}}\n"
    return f"\\[\n{apunte.latex}\n\\]\n"


def _en_html(apunte: Apunte, componer: Callable[[str, bool], str]) -> str:
    if isinstance(apunte, Frase):
        texto = escribir(apunte, "html", formula=lambda f: componer(f.escribir("latex"), False))
        return f"<p>{texto}</p>"
    if isinstance(apunte, Titulo):
        return f"<h3>{escribir(apunte.texto, 'html')}</h3>"
    return componer(apunte.latex, True)


def rejilla(formato: str, filas: Iterable[Sequence[str]], rayas: Sequence[int] = ()) -> str:
    """Un `array` de LaTeX, con una raya encima de las filas indicadas."""
    lineas = [r"\hline " * (i in rayas) + " & ".join(fila) for i, fila in enumerate(filas)]
    salto = r" \\[4pt]" if any("frac" in linea for linea in lineas) else r" \\"
    return f"\\begin{{array}}{{{formato}}}\n" + f"{salto}\n".join(lineas) + "\n\\end{array}"


def corchetes(filas: Sequence[Sequence[str]], formato: str = "") -> str:
    """Una matriz."""
    return rf"\left[{rejilla(formato or 'r' * len(filas[0]), filas)}\right]"


def renglones(lineas: Iterable[str]) -> Aparte:
    """Varias igualdades, una debajo de otra, alineadas en el «&» de cada una."""
    return Aparte("\\begin{aligned}\n" + " \\\\[4pt]\n".join(lineas) + "\n\\end{aligned}")


def ancho(*columnas: Iterable[str]) -> int:
    """Más o menos cuántos caracteres ocupan, ya compuestas y una junto a otra, esas columnas."""
    # Un signo, con sus espacios, ocupa como dos cifras.
    textos = (re.sub(r"\\[a-z]+|[-+=]", "00", "\n".join(celdas)) for celdas in columnas)
    return sum(2 + max(map(len, re.sub(r"[\\{}_^ ,]", "", t).split("\n"))) for t in textos)


def repartir(columnas: Iterable[Sequence[str]]) -> list[list[Sequence[str]]]:
    """Las columnas, en grupos que caben cada uno en un renglón."""
    grupos: list[list[Sequence[str]]] = []
    for columna in columnas:
        if not grupos or ancho(*grupos[-1], columna) > ANCHO_DE_HOJA:
            grupos.append([])
        grupos[-1].append(columna)
    return grupos


def sistema(ecuaciones: Iterable[Sequence[str]]) -> list[Apunte]:
    """Ecuaciones dadas término a término, que se alinean en columnas.

    Si así no caben, cada una es un párrafo, que se parte solo entre dos términos.
    """
    filas = [[primero, *(f"{{}} {t}" for t in otros)] for primero, *otros in ecuaciones]
    if ancho(*zip(*filas, strict=True)) <= ANCHO_DE_HOJA:
        return [Aparte(rejilla("l" * len(filas[0]), filas))]
    return [frase(" ".join(["{}"] * len(fila)), *fila) for fila in filas]


def a_la_vista(puntos: int) -> list[int]:
    """Las filas que se escriben de una tabla: con más de 16, seis del principio y tres del fin."""
    return [*range(puntos)] if puntos <= 16 else [*range(6), *range(puntos - 3, puntos)]


def tablas(columnas: Mapping[str, Iterable[str]], puntos: int, primero: int) -> list[Aparte]:
    """De cada encabezado a sus celdas a la vista; si trae una más, es el total."""
    indices = [str(i + primero) for i in a_la_vista(puntos)]
    cuerpo = list(zip_longest(*columnas.values(), fillvalue=""))
    totales = [r"\sum"] * (len(cuerpo) - len(indices))
    filas = [["i", *columnas], *([i, *f] for i, f in zip(indices + totales, cuerpo, strict=True))]
    if len(indices) < puntos:
        filas.insert(-3 - len(totales), [r"\vdots"] * len(filas[0]))
    indice, *demas = zip(*filas, strict=True)
    rayas = (1, len(filas) - len(totales))
    return [
        Aparte(rejilla("c|" + "r" * len(grupo), zip(indice, *grupo, strict=True), rayas))
        for grupo in repartir(demas)
    ]
