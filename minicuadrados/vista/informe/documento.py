"""Lo que recibe un informe (`Serie`, `Resultado`, `Portada`) y las partes en que se redacta."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from minicuadrados.ajuste.medida import Medida
from minicuadrados.ajuste.resultado import Ajuste


class Serie(NamedTuple):
    """Un ajuste y las filas de las que salió, incluidas las que se dejaron fuera."""

    nombre: str
    ajuste: Ajuste
    fila: Callable[[Any], int]  # El número con que se cita la i-ésima.
    columnas: Sequence[tuple[str, np.ndarray]]
    dentro: np.ndarray  # Qué filas recibió el ajuste.
    apartados: tuple[np.ndarray, np.ndarray] | None = None  # x e y de las demás, para dibujarlas.
    ecuacion: str = ""  # La de un modelo propio, que el ajuste no conoce.

    @property
    def de(self) -> str:
        """Para completar una frase: «La pendiente de «Cobre»»."""
        return f" de «{self.nombre}»" if self.nombre else ""


class Resultado(NamedTuple):
    """Una cantidad derivada del ajuste, y `como` se obtuvo."""

    nombre: str
    medida: Medida
    como: Any = ""


class Portada(NamedTuple):
    titulo: str
    autor: str
    fecha: str
    comentarios: str


class Parte(NamedTuple):
    """Un párrafo; o una tabla o una figura, que va en `cuerpo` y tiene por `texto` su pie."""

    clase: Literal[
        "titulo", "firma", "seccion", "prosa", "ecuacion", "nota", "punto", "tabla", "figura"
    ]
    texto: Any
    cuerpo: Any = None
