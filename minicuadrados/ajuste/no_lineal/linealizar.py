"""Los tres modelos que se vuelven una recta con un cambio de variables."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, lugar, numeros
from minicuadrados.ajuste.no_lineal.modelos import MODELOS
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.errores import ErrorDeDatos

LINEALIZABLES = ("exponencial", "potencia", "saturacion")
_REMEDIO = "Revisa ese dato; si es correcto, usa el ajuste de ajustar_modelo, sin linealizar."


@dataclass(frozen=True)
class Curva:
    """Un modelo con sus parámetros y su Se, medida en las unidades de y. `curva(t)` predice."""

    modelo: str
    a: float
    b: float
    Se: float

    def __call__(self, t: ArrayLike) -> Reales:
        t = numeros(t, "t")
        if self.modelo == "potencia":
            exigir(t >= 0, t, "t", "el modelo de potencia no admite valores negativos. Quítalo.")
        return MODELOS[self.modelo].f(t, (self.a, self.b))


@dataclass(frozen=True, eq=False, repr=False)
class AjusteLinealizable(Ajuste):
    """Un ajuste que además se puede comparar con el de los datos transformados."""

    nombre: str

    @property
    def linealizado(self) -> Curva:
        """La curva que minimiza los residuos de ln y o de 1/y."""
        return linealizar(self.nombre, self.x, self.y)

    @property
    def gauss_newton(self) -> Curva:
        """La curva de este ajuste, que minimiza los residuos de y."""
        a, b = self.coeficientes
        return _trazar(self.nombre, a, b, self.x, self.y)


def _trazar(modelo: str, a: float, b: float, x: Reales, y: Reales) -> Curva:
    with np.errstate(all="ignore"):
        Se = np.sum((y - MODELOS[modelo].f(x, (a, b))) ** 2)
    return Curva(modelo, float(a), float(b), float(Se))


def linealizar(modelo: str, x: Reales, y: Reales) -> Curva:
    """La curva que sale de ajustar una recta a los datos transformados, sin pesos."""
    if modelo == "saturacion":  # 1/y = 1/a + (b/a)·(1/x)
        a0, a1 = ajustar(_inverso(x, "x"), _inverso(y, "y")).coeficientes
        with np.errstate(all="ignore"):
            return _trazar(modelo, 1 / a0, a1 / a0, x, y)
    u = _logaritmo(x, "x") if modelo == "potencia" else x  # ln y = ln a + b·u
    a0, a1 = ajustar(u, _logaritmo(y, "y")).coeficientes
    if not abs(a0) < 690:
        raise ErrorDeDatos("La a del modelo linealizado no cabe en un float. Resta a x un origen.")
    return _trazar(modelo, np.exp(a0), a1, x, y)


def exigir(cumple: Any, v: Reales, nombre: str, motivo: str) -> None:
    malos = np.logical_not(cumple)
    if malos.any():
        raise ErrorDeDatos(f"{nombre} vale {v[malos][0]:g}{lugar(malos)}, y {motivo}")


def _logaritmo(v: Reales, nombre: str) -> Reales:
    exigir(v > 0, v, nombre, f"solo los números positivos tienen logaritmo. {_REMEDIO}")
    return np.log(v)


def _inverso(v: Reales, nombre: str) -> Reales:
    exigir(v != 0, v, nombre, f"linealizar pide dividir entre él. {_REMEDIO}")
    return 1 / v
