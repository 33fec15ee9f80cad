"""Ejecuta lo que el alumno escribió en la página y se lo da al juez del paquete."""

import ast
import functools
import io
import json
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

from minicuadrados.aula.practica import pregunta_de, texto_de_pista, texto_de_solucion, veredicto
from minicuadrados.aula.preguntas import Numero, Pregunta
from minicuadrados.datos.formas import escritura
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.navegador.tabla import SerieSencilla, SinPandas, TablaSencilla
from minicuadrados.vista.marcado import a_html

_ARCHIVO = "<tu respuesta>"
_MAX_SALIDA = 4000  # caracteres de `print` que se muestran
_SIGNOS = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/"})
_SOLO_NUMPY = (
    "En esta página solo hay NumPy, y eso necesita «{}». Haz la cuenta en el cuaderno y escribe "
    "aquí el resultado; si se pide una función, compruébala allí."
)
_ILEGIBLE = (
    "No entiendo esa respuesta. Escribe un número con punto decimal, como 0.25, "
    "o una lista con comas, como [1, 2.5]."
)
_AUSENTES: dict[str, Exception] = {}  # por qué no están aquí nombres como `plt` o `stats`


class _Salida(io.StringIO):
    """Deja de guardar cuando se llena: un ciclo con `print` no agota la memoria."""

    def write(self, texto: str) -> int:
        super().write(texto[: _MAX_SALIDA - self.tell()])
        return len(texto)


def responder(ejercicio: str, clase: str, texto: str, respuesta: str, nombres: str) -> Any:
    """`clase` dice qué es `texto`: una "opcion", un "valor" o el "codigo" que define `respuesta`.

    `nombres` es el JSON con los datos y las funciones de la lección.
    """
    pregunta = pregunta_de(ejercicio)
    if clase == "valor" and isinstance(pregunta, Numero):
        texto = con_punto(texto)
    return dictaminar(pregunta, clase, texto, respuesta, _espacio(nombres))


def con_punto(numero: str) -> str:
    """Donde se pide un solo número, su coma es decimal, salvo que pueda ser de miles.

    >>> con_punto("0,125"), con_punto("1,250")
    ('0.125', '1,250')
    """
    return numero.replace(",", ".") if escritura(numero.strip()).prueba == "," else numero


def dictaminar(
    pregunta: Pregunta, clase: str, texto: str, respuesta: str, espacio: dict[str, Any]
) -> dict[str, str]:
    estado: str
    with redirect_stdout(salida := _Salida()), redirect_stderr(salida):
        try:
            juicio = veredicto(pregunta, _obtener(clase, texto, respuesta, espacio))
            estado, mensaje = juicio.estado, juicio.mensaje
        except (Exception, SystemExit) as error:
            estado, mensaje = "error", _explicar(error, clase)
    return {"estado": estado, "mensaje": mensaje, "salida": salida.getvalue()}


def ayudas_de(pregunta: Pregunta) -> str:
    """En HTML, una caja por pista y, al final, la de la solución."""
    pistas = [texto_de_pista(pregunta, i + 1) for i in range(len(pregunta.pistas))]
    return "".join(f"<div>{a_html(t)}</div>" for t in [*pistas, texto_de_solucion(pregunta)])


def _obtener(clase: str, texto: str, respuesta: str, espacio: dict[str, Any]) -> Any:
    if not texto.strip():
        return ...
    if clase == "opcion":
        return texto
    if clase == "valor":
        # Quien escribe 2^3 en una casilla quiere una potencia, y lo demás sale de las fórmulas.
        return eval(texto.strip().translate(_SIGNOS), espacio)
    if isinstance(ast.parse(respuesta, mode="eval").body, ast.Name):
        espacio.pop(respuesta, None)  # que no se juzgue la de un intento anterior
    exec(_compilar(texto, _ARCHIVO), espacio)
    return eval(respuesta, espacio)


def _compilar(codigo: str, archivo: str) -> Any:
    """Deja a mano su texto: el juez lee el código de una función."""
    linecache.cache[archivo] = (len(codigo), None, codigo.splitlines(keepends=True), archivo)
    return compile(codigo, archivo, "exec")


def _explicar(error: BaseException, clase: str) -> str:
    if isinstance(error, NameError):
        error = _AUSENTES.get(str(error.name), error)
    if clase == "valor" and isinstance(error, SyntaxError | NameError):
        return _ILEGIBLE
    if isinstance(error, ModuleNotFoundError):
        return _SOLO_NUMPY.format(str(error.name).split(".")[0])
    if isinstance(error, SyntaxError):
        return f"Línea {error.lineno}: Python no entiende lo escrito ({error.msg})."
    lineas = [c.lineno for c in traceback.extract_tb(error.__traceback__) if c.filename == _ARCHIVO]
    lugar = f"Línea {lineas[-1]}: " if lineas else ""
    if isinstance(error, ErrorDeDatos):
        return f"{lugar}{error}"
    if isinstance(error, AttributeError) and isinstance(error.obj, TablaSencilla | SerieSencilla):
        return (
            f"{lugar}esa tabla o columna no tiene «{error.name}». Aquí no hay "
            'pandas: tabla["x"] es un arreglo. Si lo necesitas, usa el cuaderno.'
        )
    if isinstance(error, NameError):
        return (
            f"{lugar}«{error.name}» no está definido. Si viene de otro ejercicio, comprueba antes "
            "ese; si es una gráfica, una tabla o un ajuste de la lección, usa el cuaderno."
        )
    return f"{lugar}el código se detuvo con un error ({type(error).__name__}: {error!s:.200})."


@functools.lru_cache(maxsize=1)
def _espacio(nombres: str) -> dict[str, Any]:
    """Como en el cuaderno, lo que define un ejercicio queda para los siguientes."""
    espacio: dict[str, Any] = {"__name__": "__main__", "np": np}
    for nombre, codigo in json.loads(nombres).items():
        locales = {"np": np, "nan": np.nan, "inf": np.inf, "TablaSencilla": TablaSencilla}
        with suppress(Exception):  # lo que no se puede rehacer queda sin definir
            try:
                exec(_compilar(codigo, f"<{nombre}>"), espacio, locales)
                espacio[nombre] = locales[nombre]
            except ModuleNotFoundError as error:
                _AUSENTES[nombre] = error
    espacio["mc"] = SinPandas()
    return espacio
