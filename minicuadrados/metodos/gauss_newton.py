"""Mínimos cuadrados no lineales por el método de Gauss-Newton."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import Reales, entero
from minicuadrados.ajuste.limites import revisar_rangos
from minicuadrados.ajuste.muestra import revisar
from minicuadrados.ajuste.no_lineal.ajustar import plantear
from minicuadrados.ajuste.no_lineal.curva import ModeloPropio
from minicuadrados.ajuste.no_lineal.problema import EPS, FuncionModelo, Punto, norma
from minicuadrados.ajuste.no_lineal.tangente import COSENO, Tangente, consejo
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.errores import NoConverge
from minicuadrados.formato.bloques import Frase, Mostrable, Tabla
from minicuadrados.formato.formulas import letra
from minicuadrados.formato.numeros import Valor


@dataclass(frozen=True, repr=False, eq=False)
class Minimo(Mostrable):
    """El resultado de `gauss_newton`. La fila 0 de `historial` es el punto de partida.

    `errores` son los errores estándar del modelo linealizado en la solución: una aproximación.
    """

    solucion: Reales
    errores: Reales
    Se: float
    iteraciones: int
    historial: Reales
    avisos: tuple[str, ...]

    def bloques(self) -> list[Any]:
        filas = []
        for j, (p, error) in enumerate(zip(self.solucion, self.errores, strict=True)):
            cifras = 6 if not 0 < 1e3 * error < abs(p) else 3 + int(np.log10(abs(p) / error))
            filas.append([letra("p", j), Valor(p, min(cifras, 15)), Valor(error, 3)])
        titulo = Frase("Gauss-Newton llegó a un mínimo local, con Se = ", Valor(self.Se), ".")
        return [titulo, *self.avisos, Tabla(["parámetro", "valor", "error estándar"], filas)]


def gauss_newton(
    f: FuncionModelo,
    x: ArrayLike,
    y: ArrayLike,
    inicial: ArrayLike,
    max_iteraciones: int = 200,
    *,
    sigma: Any = None,
    amortiguar: bool = True,
) -> Minimo:
    """Busca, desde `inicial`, los parámetros p que minimizan Σ(y − f(x, p))².

    Cada iteración resuelve JᵀJ·Δ = Jᵀe y avanza a p + Δ. Si el paso es demasiado largo lo acorta;
    con `amortiguar=False` lo da entero, como en un cálculo a mano. `sigma` son las barras de error.
    El mínimo es local. Si no llega a uno, lanza `NoConverge`, con los pasos en `.historial`.

    >>> gauss_newton(lambda x, p: p[0] * p[1] ** x, [0, 1, 2], [3, 6, 12], [1, 1]).solucion.round(6)
    array([3., 2.])
    """
    muestra = revisar(x, y, sigma=sigma)
    revisar_rangos(muestra.minimos, muestra.maximos)
    problema, p = plantear(f, muestra, inicial)
    avanzar, historial = _paso_acortado if amortiguar else _paso_entero, [p]
    try:
        with np.errstate(all="ignore"):
            punto = problema.en(p)
            for _ in range(entero(max_iteraciones, "max_iteraciones", 1, 10_000)):
                tangente = Tangente(problema, punto)  # J, y el paso Δ.
                if (siguiente := avanzar(tangente)) is None:
                    tangente.exigir_minimo()
                    if (siguiente := tangente.vecino_mas_bajo()) is None:
                        break
                punto = siguiente
                historial.append(punto.p)
            else:
                raise NoConverge("se agotó max_iteraciones sin llegar al mínimo")
    except NoConverge as causa:
        raise consejo("Gauss-Newton", causa, historial) from None
    ajuste = Ajuste(ModeloPropio(muestra, f, tangente, mudado=False))
    avisos, pasos = tuple(ajuste.modelo.reparos()), np.array(historial)
    return Minimo(punto.p, ajuste.errores.copy(), ajuste.Se, len(pasos) - 1, pasos, avisos)


def _paso_entero(t: Tangente) -> Punto | None:
    falta = t.promesa > COSENO * t.Se**0.5 + t.redondeo
    return t.problema.en(t.p + t.paso) if falta else None


def _paso_acortado(t: Tangente) -> Punto | None:
    """Parte el paso a la mitad hasta que Se baje y la curva se mueva como J promete.

    Sin lo segundo, un paso largo puede saltar una asíntota y caer en un valle absurdo.
    """
    if t.promesa > COSENO * t.Se**0.5:
        for parte in 0.5 ** np.arange(50):
            nuevo = t.problema.en(t.p + parte * t.paso)
            baja = t.Se - nuevo.Se > max(parte * t.promesa**2 / 4, 4 * EPS * t.Se)
            desvio = norma(nuevo.curva - t.curva - parte * t.J @ t.paso)
            if baja and desvio <= parte * t.promesa / 2:
                return nuevo
    return None
