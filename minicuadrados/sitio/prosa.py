"""Los textos y el código de una página, como un árbol de HTML que se puede retocar."""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

import jinja2
import pygments
from bs4 import BeautifulSoup
from bs4.element import PreformattedString
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

TEMA = Path(__file__).with_name("tema")
DE_H1_A_H6 = ["h1", "h2", "h3", "h4", "h5", "h6"]
_PLANTILLAS = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMA), autoescape=True)
# Cada macro de estas plantillas se llama como una función, y da HTML.
PIEZAS: Any = _PLANTILLAS.get_template("piezas.html").module
HERRAMIENTAS: Any = _PLANTILLAS.get_template("herramientas.html").module
_COLORES = HtmlFormatter(nowrap=True)
_TRES_PALABRAS = re.compile(r"[^\W\d]+ [^\W\d]+ [^\W\d]")


def sopa(html: str = "") -> Any:
    """Su árbol. Como en una celda de Jupyter, lo que deje abierto se cierra al final."""
    con_sus_espacios = {"pre", "textarea", "figure"}  # el pie de un deslizador se alinea con ellos
    return BeautifulSoup(html, "html.parser", preserve_whitespace_tags=con_sus_espacios)


def retocar(cuerpo: Any) -> None:
    """Lo que cambia de un cuaderno a una página, salvo los enlaces."""
    for estilo in cuerpo("style"):
        if estilo.find_parent(class_="salida"):
            estilo.decompose()
    for encabezado in cuerpo(DE_H1_A_H6):
        if encabezado.find_parent("details") or encabezado.find_parent(class_="salida"):
            encabezado.name, encabezado.attrs = "p", {"class": "rotulo"}  # no abre una sección
    for cita in cuerpo("blockquote"):
        if cita.text.lstrip().startswith("Antes de seguir"):
            cita["class"] = "pausa"
    for tabla in cuerpo("table", class_=False):
        if tabla.thead and tabla.tbody and tabla.tbody.find(string=_TRES_PALABRAS):
            _apilable(tabla)
    for codigo in cuerpo("code"):
        if codigo.parent.name == "pre":
            lenguaje = codigo.get("class", [""])[0].removeprefix("language-")
            codigo.string = PreformattedString(_colorear(codigo.text, lenguaje))


def _apilable(tabla: Any) -> None:
    """Si una tabla de frases no cabe, cada fila será una ficha: le hacen falta sus encabezados."""
    tabla["class"] = "frases"
    nombres = [celda.decode_contents() for celda in tabla.thead(["th", "td"])]
    for fila in tabla.tbody("tr") if len(nombres) > 2 else ():
        for nombre, celda in zip(nombres[1:], fila("td")[1:], strict=False):
            celda.insert(0, sopa(nombre and f'<small class="columna">{nombre} </small>'))


def _colorear(codigo: str, lenguaje: str) -> str:
    """Cada línea lleva su sangría, para que en un teléfono se parta sin perderla."""
    try:
        lector = get_lexer_by_name(lenguaje)
    except ClassNotFound:
        lector = TextLexer()
    lineas = pygments.highlight(codigo, lector, _COLORES).splitlines()
    sangrias = (len(linea) - len(linea.lstrip()) for linea in codigo.strip("\n").splitlines())
    return "".join(
        f'<span class="linea" style="--sangria:{sangria}ch">{linea}\n</span>'
        for linea, sangria in zip_longest(lineas, sangrias, fillvalue=0)
    )
