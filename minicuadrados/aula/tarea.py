"""Qué es una tarea y cómo se obtiene la de cada alumno."""

import importlib.util
import inspect
import keyword
import runpy
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from minicuadrados.aula.archivos import firma
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.moldes import Molde
from minicuadrados.aula.preguntas import Pregunta
from minicuadrados.errores import ErrorDeDatos

_TAREAS = "minicuadrados.contenido.tareas"
DEL_CURSO = ("1", "2", "3", "4", "5")
IMPORTACIONES = "import numpy as np\n\nimport minicuadrados as mc"


@dataclass(frozen=True)
class Tarea:
    """La tarea de un alumno. Las claves de `datos` y `preguntas` son variables del cuaderno.

    `sin_registro` son las preguntas que pedían otra precisión en los cuadernos de la versión 0.1.0.
    """

    titulo: str
    introduccion: str
    datos: Mapping[str, Any]
    preguntas: Mapping[str, Pregunta]
    sin_registro: Mapping[str, Pregunta] = field(default_factory=dict)

    def __post_init__(self) -> None:
        nombres = ["np", "mc", "ficha", *self.datos, *self.preguntas]
        for nombre in nombres:
            if not nombre.isidentifier() or keyword.iskeyword(nombre) or nombres.count(nombre) > 1:
                raise ErrorDeDatos(f"«{nombre}» no sirve como variable o está repetido: cámbialo.")
        for i, (nombre, pregunta) in enumerate(self.preguntas.items()):
            if not isinstance(pregunta.puntos, int) or pregunta.puntos < 0:
                raise ErrorDeDatos(f"Los puntos de «{nombre}» deben ser un entero no negativo.")
            literal(pregunta.entradas())
            for _, usadas in arrastres(pregunta):
                if not usadas or not set(usadas) <= set(list(self.preguntas)[:i]):
                    raise ErrorDeDatos(
                        f"Cada parámetro del `arrastre` de «{nombre}» debe llamarse como una "
                        "pregunta anterior."
                    )
        if not self.moldes or not self.total:  # Sacar los moldes falla si una clave no sirve.
            raise ErrorDeDatos("La tarea necesita al menos una pregunta con puntos.")

    @cached_property
    def moldes(self) -> dict[str, Molde]:
        """La forma que debe tener cada respuesta."""
        return {nombre: pregunta.molde() for nombre, pregunta in self.preguntas.items()}

    @property
    def total(self) -> int:
        """Los puntos de todas las preguntas."""
        return sum(pregunta.puntos for pregunta in self.preguntas.values())

    @property
    def codigo(self) -> str:
        """El código que define los datos."""
        return "\n".join(f"{nombre} = {literal(valor)}" for nombre, valor in self.datos.items())

    @cached_property
    def huella(self) -> str:
        """Un resumen de los datos: delata al cuaderno que se generó con otra semilla."""
        return firma(self.codigo)


@dataclass(frozen=True)
class Generador:
    """Una tarea sin datos todavía: su nombre y la función `crear(azar)` de su archivo."""

    nombre: str
    crear: Callable[[Azar], Tarea]

    def para(self, alumno: str, semilla: str = "") -> Tarea:
        """La tarea que le toca a un alumno."""
        try:
            tarea = self.crear(Azar(self.nombre, alumno, semilla))
        except Exception as error:
            raise _fallo(self.nombre, error) from error
        if not isinstance(tarea, Tarea):
            raise ErrorDeDatos(f"En {self.nombre}, `crear` debe terminar con `return Tarea(…)`.")
        return tarea


def cargar_fuente(cual: str) -> Generador:
    """Una tarea del curso, por su número, o una propia, por la ruta de su archivo .py."""
    if cual in DEL_CURSO:
        if not importlib.util.find_spec(_TAREAS):
            raise ErrorDeDatos(
                "Este paquete vino de la edición web, que no lleva las tareas. Pide tu cuaderno "
                "a tu docente, o instala el curso desde su repositorio."
            )
        return Generador(cual, importlib.import_module(f"{_TAREAS}.tarea{cual}").crear)
    ruta = Path(cual)
    if ruta.suffix != ".py" or not ruta.is_file():
        raise ErrorDeDatos(
            f"No existe la tarea «{cual}». Elige entre {', '.join(DEL_CURSO)}, "
            "o da la ruta de un archivo .py con una tarea propia."
        )
    try:
        definiciones = runpy.run_path(cual)
    except Exception as error:
        raise _fallo(ruta.name, error) from error
    if not callable(definiciones.get("crear")):
        raise ErrorDeDatos(f"A {ruta.name} le falta la función `crear(azar)`.")
    return Generador(ruta.name, definiciones["crear"])


def arrastres(pregunta: Pregunta) -> list[tuple[Callable[..., Any], list[str]]]:
    """Cada forma de llegar a esa respuesta desde otras, con los nombres de estas."""
    formulas = [pregunta.arrastre] if callable(pregunta.arrastre) else pregunta.arrastre
    return [(formula, list(inspect.signature(formula).parameters)) for formula in formulas]


def literal(valor: Any) -> str:
    """Código de Python que reconstruye un dato, igual con cualquier versión de NumPy.

    >>> literal((np.array([1.5, 2]), np.int64(3)))
    '(np.array([1.5, 2.0]), 3,)'
    """
    if isinstance(valor, np.ndarray):
        return f"np.array({literal(valor.tolist())})"
    if isinstance(valor, np.generic):
        return literal(valor.item())
    if isinstance(valor, list):
        return f"[{', '.join(map(literal, valor))}]"
    if isinstance(valor, tuple):
        return f"({' '.join(literal(v) + ',' for v in valor)})"
    if isinstance(valor, float) and not np.isfinite(valor):
        return f"float('{valor}')"
    if valor is None or isinstance(valor, int | float | str):
        return repr(valor)
    raise ErrorDeDatos(
        "Los datos y los casos de una tarea son números, textos, listas o arreglos de NumPy; "
        f"convierte el {type(valor).__name__} en uno de ellos."
    )


def _fallo(nombre: str, error: Exception) -> ErrorDeDatos:
    marcos = traceback.extract_tb(error.__traceback__)
    lineas = [f", línea {m.lineno}" for m in marcos if Path(m.filename).name == nombre]
    return ErrorDeDatos(f"Falló la tarea {nombre}{''.join(lineas[-1:])}: {error}")
