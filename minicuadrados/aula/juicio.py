"""Lo común a toda pregunta: recibe una respuesta ya recogida y da un veredicto."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from minicuadrados.aula.moldes import Molde
from minicuadrados.aula.respuestas import Casos, Respuesta, recoger, sin_responder


@dataclass(frozen=True)
class Veredicto:
    """Un «tropiezo» es una respuesta incorrecta que la pregunta tenía prevista.

    `fraccion` es la parte acertada, de 0 a 1. `causa` nombra la clase de un error no previsto
    ("forma", "orden", "relacion", "entradas"…), y queda vacía si no se reconoció ninguna.
    """

    estado: Literal["correcta", "tropiezo", "incorrecta", "vacia", "abierta"]
    mensaje: str
    fraccion: float = field(default=0.0, compare=False)
    causa: str = field(default="", compare=False)


CORRECTA = Veredicto("correcta", "¡Correcto!", 1.0)


@dataclass(kw_only=True)
class Pregunta:
    """Lo común a todas. Los textos son Markdown. `enunciado`, `puntos` y `arrastre` (la clave
    que resulta de las respuestas anteriores del alumno) son para las tareas."""

    pistas: Sequence[str] = ()
    solucion: str = ""
    enunciado: str = ""
    puntos: int = 1
    arrastre: Callable[..., Any] | Sequence[Callable[..., Any]] = ()

    def __post_init__(self) -> None:
        if isinstance(self.pistas, str):
            self.pistas = [self.pistas]

    @property
    def codigo(self) -> str:
        """El código de los bloques ```python de la solución."""
        return "\n".join(re.findall(r"```python\n(.*?)```", inspect.cleandoc(self.solucion), re.S))

    @property
    def criterio(self) -> str:
        """Lo que el alumno debe saber sobre cómo se compara su respuesta."""
        return ""

    def entradas(self) -> Casos | None:
        """Los argumentos con que se prueba la respuesta, si es una función."""
        return None

    def molde(self) -> Molde:
        """La forma de la respuesta, sin la clave: lo que necesita `defecto_de_forma`."""
        return {}

    def revisar(self, valor: Any) -> Veredicto:
        """Juzga un valor tal como lo escribió el alumno."""
        return self.juzgar(recoger(valor))

    def juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        """Juzga una respuesta ya recogida."""
        if sin_responder(dadas):
            return Veredicto("vacia", "Sin responder.")
        with np.errstate(all="ignore"):  # los números del alumno pueden ser cualesquiera
            return self._juzgar(dadas)

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        raise NotImplementedError
