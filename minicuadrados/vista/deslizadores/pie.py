"""El pie de un deslizador: unos renglones de texto y fórmulas, de los que el primero es el titular.

Las fórmulas van al navegador en MathML, que este compone por sí solo y sin tardanza.
"""

import functools
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from latex2mathml.converter import convert
from PIL import Image, ImageDraw, ImageFont

from minicuadrados.formato.bloques import Frase, escribir
from minicuadrados.formato.formulas import Ecuacion, Expresion
from minicuadrados.formato.numeros import Formula, Valor

Pie = str | Sequence[str | Formula | Frase]
_LETRAS = 96  # Las que caben en un renglón de la imagen fija.
_NADA = "\u200b"  # Un operando invisible: así el signo que abre un sumando lleva sus espacios.
_convertir = functools.lru_cache(maxsize=256)(convert)


def igual(simbolo: Formula, v: float, cifras: int = 5, decimales: int | None = None) -> Any:
    """«símbolo = v», o el aviso de que no está definido."""
    if math.isnan(v):
        return Frase(simbolo, " indefinido")
    return Expresion(simbolo, " = ", Valor(v, cifras, decimales=decimales))


def fila(*piezas: Any, entre: str = " " * 5) -> Frase:
    """Varias piezas en un renglón, que puede partirse entre ellas."""
    return Frase(*[parte for pieza in piezas for parte in (entre, pieza)][1:])


def en_html(pie: Pie) -> str:
    renglones = (escribir(renglon, "html", formula=_mathml) for renglon in _renglones(pie))
    return f'<div class="mc-texto">{"".join(f"<div>{r}</div>" for r in renglones)}</div>'


def en_texto(pie: Pie) -> str:
    return "\n".join(escribir(renglon, formula=str) for renglon in _renglones(pie))


def _renglones(pie: Pie) -> Sequence[Any]:
    return pie.splitlines() if isinstance(pie, str) else [renglon for renglon in pie if renglon]


def _mathml(formula: Formula) -> str:
    """Un <math> no se parte: en una ecuación va uno por sumando."""
    trozos = formula.trozos if isinstance(formula, Ecuacion) else [formula]
    latex = (_NADA * (j > 0) + trozo.escribir("latex") for j, trozo in enumerate(trozos))
    return "<wbr>".join(map(_convertir, latex))


def debajo_de(imagen: Image.Image, texto: str) -> Image.Image:
    """La gráfica con su pie ya escrito, y con pocos colores para que pese poco en el cuaderno."""
    renglones = [r for linea in texto.splitlines() for r in textwrap.wrap(linea, _LETRAS)]
    letra = ImageFont.truetype(Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), 20)
    hoja = Image.new("RGB", (imagen.width, imagen.height + 30 * len(renglones) + 10), "white")
    hoja.paste(imagen)
    for i, renglon in enumerate(renglones):
        ImageDraw.Draw(hoja).text((10, imagen.height + 6 + 30 * i), renglon, "black", letra)
    hoja = hoja.quantize(128, Image.Quantize.FASTOCTREE)
    hoja.putpalette([255 if v > 250 else v for v in hoja.getpalette() or ()])  # Fondo blanco puro.
    return hoja
