"""El formulario de cada ejercicio, con sus pistas y su solución."""

import ast
import re

from minicuadrados.aula.practica import pregunta_de
from minicuadrados.aula.preguntas import Abierta, Opcion
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.ejecucion import Comprobacion
from minicuadrados.sitio.navegador.ejercicio import textos_de_ayuda
from minicuadrados.sitio.plantillas import colorear, markdown, pieza

OPCION = r"<li>(?:\n<p>)?<strong>([a-z])\)</strong>((?:(?!<li>).)*?)(?:</p>\n)?</li>\n"


def ayudas(ejercicio: str) -> list[str]:
    """Las pistas y, al final, la solución, en HTML. Nada, si el paquete no tiene ese ejercicio."""
    try:
        return list(map(markdown, textos_de_ayuda(pregunta_de(ejercicio))))
    except ErrorDeDatos:
        return []


def formulario(orden: Comprobacion, enunciado: str) -> tuple[str, bool]:
    """El enunciado con su formulario, y si se califica solo."""
    pregunta, opciones = pregunta_de(orden.ejercicio), {}
    clase = "funcion" if pregunta.entradas() else "valor"
    if isinstance(pregunta, Abierta):
        clase = "abierta"
    if isinstance(pregunta, Opcion):
        clase, opciones = "opcion", dict.fromkeys(sorted([pregunta.respuesta, *pregunta.otras]), "")
        lista = re.search(f"<ul>\n(?:{OPCION})+</ul>\\s*$", enunciado, re.DOTALL)
        escritas = dict(re.findall(OPCION, lista[0], re.DOTALL)) if lista else {}
        if lista and escritas.keys() == opciones.keys():
            enunciado, opciones = enunciado[: lista.start()], escritas
    if clase != "funcion" and (datos := lo_dado(orden.codigo)):
        enunciado += pieza("codigo", colorear(datos, "python"), False)
    return enunciado + pieza("ejercicio", orden, clase, pregunta, opciones), clase != "abierta"


def lo_dado(codigo: str) -> str:
    r"""Las instrucciones de la celda que no hay que completar: son parte del enunciado.

    >>> lo_dado("x = [1,\n     2]\na, b = ..., ...")
    'x = [1,\n     2]'
    """
    return "\n".join(
        ast.get_source_segment(codigo, orden) or ""
        for orden in ast.parse(codigo).body
        if not any(isinstance(n, ast.Constant) and n.value is ... for n in ast.walk(orden))
    )
