"""Cuándo unos números son los de la clave o los de un tropiezo, aunque vengan redondeados."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.aula.respuestas import Respuesta

CIFRAS_DE_MAQUINA = 10  # Con tantas, el número no se tecleó.


class Cotejo:
    """Los valores del alumno (`suyos`) junto a los de un `modelo` (`buenos`), con su `margen`.

    Donde se admiten `porcentajes`, el que solo acierta como tal se convierte en fracción.
    """

    def __init__(
        self, dada: Respuesta, modelo: Respuesta, margen: Reales, porcentajes: Sequence[bool]
    ) -> None:
        self.dada, self.modelo, self.margen = dada, modelo, margen
        self.suyos, self.buenos = np.array(dada.valores), np.array(modelo.valores)
        self.aciertos = np.zeros(len(self.buenos), dtype=bool)
        if dada.formas == modelo.formas:
            self.aciertos = self.iguales(self.suyos)
            if any(porcentajes):
                convertidos = porcentajes & ~self.aciertos & self.iguales(self.suyos / 100)
                self.suyos[convertidos] /= 100
                self.aciertos |= convertidos

    def iguales(self, valores: Reales, orden: Any = slice(None)) -> NDArray[np.bool_]:
        """Cuáles de esos valores son los buenos, tomados en ese orden."""
        buenos = self.buenos[orden]
        return (valores == buenos) | (np.abs(valores - buenos) <= self.margen[orden])

    def es_el_modelo(self) -> bool:
        """Si, además de caber en el margen, son los buenos mismos o su redondeo."""
        otros = np.abs(self.suyos - self.buenos) > self.margen / 1000
        return not otros.any() or es_redondeo(self.suyos[otros], self.buenos[otros])

    def distancia(self) -> float:
        """Cuánto distan del modelo; infinito si no son él, ni escrito con pocas cifras."""
        dada, modelo = self.dada, self.modelo
        if not dada.numerica:  # Un tropiezo puede ser devolver None.
            return 0 if (dada.clase, dada.texto) == (modelo.clase, modelo.texto) else np.inf
        if dada.formas != modelo.formas:
            return np.inf
        otros = (self.suyos != self.buenos) & ~(np.isnan(self.suyos) & np.isnan(self.buenos))
        errores = np.abs(self.suyos - self.buenos)[otros]
        margen = np.fmax(self.margen, holgura(self.suyos))[otros]
        return errores.sum() if np.all(errores <= margen) else np.inf


def cifras_de(valores: Reales) -> NDArray[np.int_]:
    """Las cifras significativas con que se escribe cada uno, sin el ruido de la coma flotante.

    >>> cifras_de(np.array([0.0250, 0.1 + 0.2, 1200]))
    array([2, 1, 2])
    """
    mantisas = (f"{abs(v):.12e}".partition("e")[0] for v in valores)
    return np.array([len(m.replace(".", "").rstrip("0")) for m in mantisas], dtype=int)


def ultima_cifra(v: Reales, cifras: int | NDArray[np.int_]) -> Reales:
    """Lo que vale una unidad en esa cifra significativa."""
    with np.errstate(all="ignore"):
        return 10.0 ** (np.floor(np.log10(np.abs(v)) + 1e-12) + 1 - cifras)


def es_redondeo(suyos: Reales, buenos: Reales) -> bool:
    """Si cada valor es el bueno redondeado a dos cifras o más (o truncado, a tres o más)."""
    cifras = cifras_de(suyos)
    falta = (np.abs(buenos) - np.abs(suyos)) / ultima_cifra(buenos, np.maximum(cifras, 2))
    cabe = (falta >= -0.500001) & (falta <= np.where(cifras > 2, 0.999, 0.500001))
    return bool(np.all((suyos == buenos) | (cabe & (np.sign(suyos) == np.sign(buenos)))))


def holgura(suyos: Reales) -> Reales:
    """Cuánto puede distar de cada valor el número que el alumno quiso escribir."""
    cifras = cifras_de(suyos)
    tecleado = np.where(cifras < 5, 0.501, 1) * ultima_cifra(suyos, np.minimum(cifras, 5))
    return np.where((cifras < 3) | (cifras >= CIFRAS_DE_MAQUINA), 1e-7 * np.abs(suyos), tecleado)
