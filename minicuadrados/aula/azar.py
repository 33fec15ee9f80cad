"""Azar repetible: los mismos datos en cualquier equipo y con cualquier versión de Python."""

import hashlib
import json
import random
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T")


def clave(texto: str) -> str:
    """Lo que identifica a un alumno: no cuentan las mayúsculas ni los espacios de más.

    >>> clave(" José  PÉREZ") == clave("josé pérez")
    True
    """
    return " ".join(unicodedata.normalize("NFC", texto).casefold().split())


class Azar:
    """Números que solo dependen de unos textos, como el alumno y la semilla.

    Ni `random` ni NumPy prometen conservar sus sorteos de una versión a otra; SHA-256 y la
    aritmética de enteros, sí. Cambiar esta clase cambia los datos de las tareas ya repartidas.
    """

    def __init__(self, *textos: str) -> None:
        self._origen = json.dumps([clave(texto) for texto in textos])
        self._sorteos = 0

    def entero(self, minimo: int, maximo: int) -> int:
        """Un entero entre `minimo` y `maximo`, ambos incluidos."""
        self._sorteos += 1
        resumen = hashlib.sha256(f"{self._origen}{self._sorteos}".encode("ascii")).digest()
        return minimo + int.from_bytes(resumen, "big") % (maximo - minimo + 1)

    def elegir(self, opciones: Sequence[_T]) -> _T:
        """Una de las opciones."""
        return opciones[self.entero(0, len(opciones) - 1)]

    def uniforme(self, minimo: float, maximo: float) -> float:
        """Un número entre `minimo` y `maximo`."""
        return minimo + (maximo - minimo) * (self.entero(0, 2**32) / 2**32)

    def ruido(self, sigma: float, cuantos: int) -> NDArray[np.float64]:
        """Errores casi normales, de media 0 y desviación `sigma`.

        Cada uno suma doce uniformes: `log` y `cos` no dan los mismos bits en todos los equipos.
        """
        sumas = [sum(self.entero(0, 2**32) for _ in range(12)) for _ in range(cuantos)]
        return np.array([sigma * (suma / 2**32 - 6) for suma in sumas])


class AzarDeExamen(Azar):
    """Los mismos sorteos, sobre la secuencia que fijó los exámenes ya impresos.

    No puede ser la de las tareas: pasar unos u otras a la secuencia ajena cambiaría sus datos.
    """

    def __init__(self, tema: str, semilla: str) -> None:
        nombre = {"parabola": "parábola", "multiple": "plano"}.get(tema, tema)
        self._fuente = random.Random(f"{nombre}|{semilla}")

    def entero(self, minimo: int, maximo: int) -> int:
        # `random()` es lo único de su módulo que Python promete no cambiar entre versiones.
        return minimo + int(self._fuente.random() * (maximo - minimo + 1))
