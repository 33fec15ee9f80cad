"""El informe como documento de Word, con sus tablas editables."""

import io
from collections.abc import Callable, Sequence
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Cm, Pt

from minicuadrados.vista.informe.documento import Parte

_ESTILOS = {"titulo": "Title", "firma": "Subtitle", "seccion": "Heading 1", "punto": "List Bullet"}
_ESTILOS |= {"tabla": "Caption", "figura": "Caption"}
_MARGEN, _RENGLON, _FIGURA = 2.3, 17, 13.5  # cm


def a_word(partes: Sequence[Parte], llano: Callable[[Any], str]) -> bytes:
    """`llano` da el texto de una frase o de una celda."""
    documento = Document()
    documento.core_properties.author = documento.core_properties.comments = ""  # Sin firma ajena.
    documento.sections[0].left_margin = documento.sections[0].right_margin = Cm(_MARGEN)
    for idioma in documento.styles.element.iter(qn("w:lang")):
        idioma.set(qn("w:val"), "es-ES")  # Para que el corrector no lo subraye entero.
    for clase, texto, cuerpo in partes:
        if clase == "figura":
            documento.add_picture(io.BytesIO(cuerpo.png), Cm(_FIGURA))
            documento.paragraphs[-1].paragraph_format.keep_with_next = True
        parrafo = documento.add_paragraph(llano(texto), _ESTILOS.get(clase))
        if clase == "ecuacion":
            parrafo.alignment = WD_ALIGN_PARAGRAPH.CENTER
        if clase == "tabla":
            parrafo.paragraph_format.keep_with_next = True
            filas = [list(map(llano, fila)) for fila in [cuerpo.encabezado, *cuerpo.filas]]
            _tabla(documento, filas, cuerpo.rotulos)
    documento.save(archivo := io.BytesIO())
    return archivo.getvalue()


def _tabla(documento: Any, filas: list[list[str]], rotulos: int) -> None:
    """Cada columna, tan ancha como su texto; el encabezado puede partirse entre palabras."""
    letras = [
        3 + min(28, max(map(len, [*nombre.split(" "), *celdas])))
        for nombre, *celdas in zip(*filas, strict=True)
    ]
    tabla = documento.add_table(0, len(letras), "Table Grid")
    for columna, n in zip(tabla.columns, letras, strict=True):
        columna.width = Cm(n * min(0.25, _RENGLON / sum(letras)))
    for i, fila in enumerate(filas):
        for j, (celda, texto) in enumerate(zip(tabla.add_row().cells, fila, strict=True)):
            (parrafo,) = celda.paragraphs
            parrafo.alignment = None if j < rotulos else WD_ALIGN_PARAGRAPH.RIGHT
            parrafo.paragraph_format.keep_with_next = len(filas) <= 16  # Si es corta, no se parte.
            letra = parrafo.add_run(texto).font
            letra.size, letra.bold = Pt(9.5), i == 0
    documento.add_paragraph()
