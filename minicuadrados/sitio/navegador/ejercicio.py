"""Ejecuta lo que el alumno escribió en la página y se lo da al juez del paquete."""

import ast
import functools
import io
import json
import linecache
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

from minicuadrados.aula.practica import pregunta_de, texto_de_pista, texto_de_solucion, veredicto
from minicuadrados.aula.preguntas import Numero, Pregunta
from minicuadrados.datos.curso import arreglos
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.navegador.tabla import Columna, Tabla

ARCHIVO = "<tu respuesta>"
MAX_SALIDA = 4000  # caracteres de `print` que se muestran
SIGNOS = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/"})
COMA_DECIMAL = re.compile(r"\s*[-−+]?(?![1-9]\d{0,2},\d{3}\s*$)\d+,\d+(?:[eE][-+]?\d+)?\s*")
SOLO_NUMPY = (
    "En esta página solo hay NumPy, y eso necesita «{}». Haz la cuenta en el cuaderno y escribe "
    "aquí el resultado; si se pide una función, compruébala allí."
)
ILEGIBLE = (
    "No entiendo esa respuesta. Escribe un número con punto decimal, como 0.25, "
    "o una lista con comas, como [1, 2.5]."
)


class Paquete:
    """El `mc` de la página: el mismo, pero `cargar` no necesita pandas."""

    def cargar(self, nombre: str) -> Tabla:
        return Tabla(arreglos(nombre))

    def __getattr__(self, nombre: str) -> Any:
        return getattr(sys.modules["minicuadrados"], nombre)


class Ausente:
    """Ocupa el lugar de `plt` o de `stats`, para decir qué falta cuando alguien lo usa."""

    def __init__(self, biblioteca: str | None) -> None:
        self._error = ModuleNotFoundError(name=biblioteca)

    def __getattr__(self, nombre: str) -> Any:
        raise self._error

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise self._error


class Salida(io.StringIO):
    """Deja de guardar cuando se llena: un ciclo con `print` no agota la memoria."""

    def write(self, texto: str) -> int:
        super().write(texto[: MAX_SALIDA - self.tell()])
        return len(texto)


def comprobar(ejercicio: str, clase: str, texto: str, respuesta: str, nombres: str) -> Any:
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
    return numero.replace(",", ".") if COMA_DECIMAL.fullmatch(numero) else numero


def dictaminar(
    pregunta: Pregunta, clase: str, texto: str, respuesta: str, espacio: dict[str, Any]
) -> dict[str, str]:
    estado: str
    with redirect_stdout(salida := Salida()), redirect_stderr(salida):
        try:
            juicio = veredicto(pregunta, _obtener(clase, texto, respuesta, espacio))
            estado, mensaje = juicio.estado, juicio.mensaje
        except (Exception, SystemExit) as error:
            ilegible = clase == "valor" and isinstance(error, SyntaxError | NameError)
            estado, mensaje = "error", ILEGIBLE if ilegible else _explicar(error)
    return {"estado": estado, "mensaje": mensaje, "salida": salida.getvalue()}


def textos_de_ayuda(pregunta: Pregunta) -> list[str]:
    """En Markdown, las pistas y, al final, la solución."""
    pistas = [texto_de_pista(pregunta, i + 1) for i in range(len(pregunta.pistas))]
    return [*pistas, texto_de_solucion(pregunta)]


def _obtener(clase: str, texto: str, respuesta: str, espacio: dict[str, Any]) -> Any:
    if not texto.strip():
        return ...
    if clase == "opcion":
        return texto
    if clase == "valor":
        # Quien escribe 2^3 en una casilla quiere una potencia, y lo demás sale de las fórmulas.
        return eval(texto.strip().translate(SIGNOS), espacio)
    if isinstance(ast.parse(respuesta, mode="eval").body, ast.Name):
        espacio.pop(respuesta, None)  # que no se juzgue la de un intento anterior
    _ejecutar(texto, ARCHIVO, espacio)
    return eval(respuesta, espacio)


def _ejecutar(codigo: str, archivo: str, espacio: dict[str, Any]) -> None:
    linecache.cache[archivo] = (len(codigo), None, codigo.splitlines(keepends=True), archivo)
    exec(compile(codigo, archivo, "exec"), espacio)


def _explicar(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return SOLO_NUMPY.format(str(error.name).split(".")[0])
    if isinstance(error, SyntaxError):
        return f"Línea {error.lineno}: Python no entiende lo escrito ({error.msg})."
    lineas = [c.lineno for c in traceback.extract_tb(error.__traceback__) if c.filename == ARCHIVO]
    lugar = f"Línea {lineas[-1]}: " if lineas else ""
    if isinstance(error, ErrorDeDatos):
        return f"{lugar}{error}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Tabla | Columna):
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
    for nombre, ficha in json.loads(nombres).items():
        with suppress(Exception):  # lo que no se puede rehacer queda sin definir
            try:
                if "codigo" in ficha:
                    _ejecutar(ficha["codigo"], f"<{nombre}>", espacio)
                else:
                    espacio[nombre] = _valor(ficha)
            except ModuleNotFoundError as error:
                espacio[nombre] = Ausente(error.name)
    espacio["mc"] = Paquete()
    return espacio


def _valor(ficha: dict[str, Any]) -> Any:
    if "tabla" in ficha:
        return Tabla({nombre: _valor(columna) for nombre, columna in ficha["tabla"].items()})
    return np.array(ficha["arreglo"], ficha["tipo"])[()] if "arreglo" in ficha else ficha["valor"]
