"""Un banco de preguntas en XML de Moodle: cada variante es una pregunta anidada con sus datos."""

import html
import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np

from minicuadrados.ajuste.entradas import entero
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.huecos import anidar, impedimento
from minicuadrados.aula.problemas import ProblemaNuevo, nombre_de_tema, temas
from minicuadrados.aula.tarea import DEL_CURSO, Tarea, cargar_fuente
from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.convenio import convenio_de
from minicuadrados.vista.pizarra.hoja import Datos, Hoja

_MAX_VARIANTES = 1000
_MAX_DATOS = 1000


class _Variante(NamedTuple):
    """`texto` y `solucion` son HTML. `omitidas` lleva de cada pregunta que falta a su causa."""

    titulo: str
    texto: str
    solucion: str
    omitidas: Mapping[str, str]


def escribir_cuestionario(
    cual: str,
    variantes: int,
    salida: Path,
    semilla: str = "",
    sobrescribir: bool = False,
    notacion: str = "curso",
) -> dict[str, str]:
    """Escribe el banco de una tarea o de un tema, y devuelve lo que no se pudo convertir."""
    variantes = entero(variantes, "variantes", 1, _MAX_VARIANTES)
    if cual in DEL_CURSO or cual.lower().endswith(".py"):
        fuente = cargar_fuente(cual)
        todas = [_de_tarea(fuente.para(f"variante {i + 1}", semilla)) for i in range(variantes)]
    else:
        otras = f" También vale una tarea ({', '.join(DEL_CURSO)}) o un archivo .py con una propia."
        nombre = nombre_de_tema(cual, otras)
        tema = temas()[nombre]
        serie = tema.problemas(Azar("cuestionario", nombre, semilla), convenio_de(notacion))
        todas = [_de_problema(problema, tema.titulo) for problema in islice(serie, variantes)]
    guardar({salida: _xml(todas)}, sobrescribir)
    return {nombre: causa for variante in todas for nombre, causa in variante.omitidas.items()}


def _de_problema(problema: ProblemaNuevo, titulo: str) -> _Variante:
    planteo = "\n".join(
        _tabla({rf"\({nombre}\)": columna for nombre, columna in bloque.columnas.items()})
        if isinstance(bloque, Datos)
        else Hoja([bloque]).html(_formula)
        for bloque in [*problema.planteo, *problema.incisos]
    )
    solucion = Hoja(problema.desarrollo).html(_formula)
    return _Variante(titulo, anidar(planteo, [("", problema)]), solucion, {})


def _de_tarea(tarea: Tarea) -> _Variante:
    omitidas = {n: causa for n, p in tarea.preguntas.items() if (causa := impedimento(p))}
    if len(omitidas) == len(tarea.preguntas):
        causas = "; ".join(f"«{nombre}» {causa}" for nombre, causa in omitidas.items())
        raise ErrorDeDatos(f"Moodle no puede calificar ninguna pregunta de esa tarea: {causas}.")
    apartados, solucion = [], ""
    planteo = _markdown(tarea.introduccion) + _datos(tarea.datos)
    for i, (nombre, pregunta) in enumerate(tarea.preguntas.items(), 1):
        if nombre not in omitidas:
            titulo = f"<h4>Pregunta {i}</h4>\n"  # Conserva su número, por si otra la cita.
            apartados.append((titulo + _markdown(pregunta.enunciado), pregunta))
            solucion += titulo + _markdown(pregunta.solucion) if pregunta.solucion else ""
    return _Variante(tarea.titulo, anidar(planteo, apartados), solucion, omitidas)


def _formula(latex: str, aparte: bool) -> str:
    return _entre_marcas(html.escape(latex), aparte)


def _entre_marcas(latex: str, aparte: bool) -> str:
    if not aparte:
        return rf"\({latex}\)"
    return rf'<span style="display:block;overflow-x:auto">\[{latex}\]</span>'


@lru_cache(maxsize=256)
def _markdown(texto: str) -> str:
    from minicuadrados.vista.marcado import a_html  # Tarda en cargar, y un tema no lo usa.

    return a_html(inspect.cleandoc(texto), formula=_entre_marcas)


def _datos(datos: Mapping[str, Any]) -> str:
    """Una tabla por cada largo de columna; los valores sueltos van juntos en la suya."""
    tablas: dict[int, dict[str, Any]] = {}
    for nombre, valor in datos.items():
        M = np.array(valor, dtype=object, ndmin=1)
        if M.size > _MAX_DATOS or M.ndim > 2:
            raise ErrorDeDatos(
                f"«{nombre}» no cabe en una tabla de Moodle: admite {_MAX_DATOS} datos y dos ejes."
            )
        varias = {f"{nombre}, columna {j}": columna for j, columna in enumerate(M.T, 1)}
        tablas.setdefault(len(M), {}).update(varias if M.ndim == 2 else {nombre: M})
    return "".join(map(_tabla, tablas.values()))


def _tabla(columnas: Mapping[str, Sequence[Any]]) -> str:
    """Con el estilo de Moodle y un punto por fila, que es como cabe en un teléfono."""
    cuerpo = "".join(_fila("td", fila) for fila in zip(*columnas.values(), strict=True))
    return (
        '<div style="overflow-x:auto">'
        '<table class="table table-sm" style="width:auto;text-align:right">\n'
        f"<thead>{_fila('th', columnas)}</thead><tbody>\n{cuerpo}</tbody></table></div>\n"
    )


def _fila(marca: str, datos: Iterable[Any]) -> str:
    textos = (dato if isinstance(dato, str) else str(dato).removesuffix(".0") for dato in datos)
    return f"<tr>{''.join(f'<{marca}>{html.escape(t)}</{marca}>' for t in textos)}</tr>\n"


def _xml(variantes: list[_Variante]) -> bytes:
    banco = ElementTree.Element("quiz")
    categoria = variantes[0].titulo.replace("/", "//")  # una sola barra separa subcategorías
    _pregunta(banco, "category", category=f"top/minicuadrados/{categoria}")
    for i, v in enumerate(variantes, 1):
        nombre = f"{v.titulo}, variante {i:0{len(str(len(variantes)))}}"
        _pregunta(banco, "cloze", name=nombre, questiontext=v.texto, generalfeedback=v.solucion)
    ElementTree.indent(banco)
    return ElementTree.tostring(banco, encoding="UTF-8", xml_declaration=True)


def _pregunta(banco: ElementTree.Element, tipo: str, **textos: str) -> None:
    pregunta = ElementTree.SubElement(banco, "question", type=tipo)
    for etiqueta, texto in textos.items():
        if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", texto):
            raise ErrorDeDatos(
                "Un texto de la tarea trae un carácter de control. Si lleva LaTeX, como \\frac, "
                'ponle una r delante: r"…".'
            )
        formato = {} if etiqueta in ("name", "category") else {"format": "html"}
        nodo = ElementTree.SubElement(pregunta, etiqueta, formato)
        ElementTree.SubElement(nodo, "text").text = texto
