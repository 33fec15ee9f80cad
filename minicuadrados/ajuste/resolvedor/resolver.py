"""De la muestra a su solución o, si no tiene una sola, a la causa."""

import math

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.limites import es_constante, revisar_pesos, revisar_rangos
from minicuadrados.ajuste.muestra import Muestra
from minicuadrados.ajuste.resolvedor.base import Base, copiar_y_medir
from minicuadrados.ajuste.resolvedor.causas import PESOS_DESIGUALES, causa
from minicuadrados.ajuste.resolvedor.factorizacion import factorizar, ruidos
from minicuadrados.ajuste.resolvedor.solucion import Solucion
from minicuadrados.errores import ErrorDeDatos

FILAS_SIEMPRE_EXACTAS = 20_000  # Con más, se prueba antes la vía rápida.


def resolver(muestra: Muestra, grado: int, intercepto: bool) -> Solucion:
    """Elige una base bien condicionada, suma en ella las ecuaciones normales y elimina."""
    X, y, minimos, maximos, raiz, mayor = _puntos_con_peso(muestra)
    revisar_rangos(minimos, maximos)
    if raiz is not None:
        revisar_pesos(mayor / 2, max(-minimos[-1], maximos[-1]))
    base = Base(minimos, maximos, grado, intercepto)
    columnas = range(base.m if grado and intercepto else 0)
    sobran = {j + 1: [0] for j in columnas if es_constante(minimos[j], maximos[j])}
    if not sobran and len(y) >= base.p:
        rapida = len(y) > FILAS_SIEMPRE_EXACTAS
        factores = factorizar(base, X, y, raiz, ruidos(base, muestra.tipos), rapida)
        if not (sobran := factores.dependientes):
            return Solucion(base, factores, mayor)
    if raiz is not None and raiz.min() < 1e-10 and len(y) >= base.p:
        # Si tampoco sale con pesos iguales, la causa es otra, y esta llamada la dice.
        iguales = np.sign(np.asarray(muestra.raiz_de_pesos))
        resolver(muestra._replace(raiz_de_pesos=iguales), grado, intercepto)
        raise ErrorDeDatos(PESOS_DESIGUALES)
    raise ErrorDeDatos(causa(base, X, sobran, muestra.nombres_x, ponderado=raiz is not None))


def _puntos_con_peso(muestra: Muestra) -> tuple[Reales, Reales, list, list, Reales | None, float]:
    """X, y, sus extremos, y √w dividida entre una potencia de 2 que la deja por debajo de 1."""
    X, y, minimos, maximos = muestra.X, muestra.y, muestra.minimos, muestra.maximos
    if (raiz := muestra.raiz_de_pesos) is None:
        return X, y, minimos, maximos, None, 1.0
    if not raiz.all():  # Un punto de peso 0 no cuenta para nada, tampoco para centrar.
        copia, minimos, maximos = copiar_y_medir(X[raiz > 0], y[raiz > 0])
        X, y, raiz = copia[:-1].T, copia[-1], raiz[raiz > 0]
    mayor = math.ldexp(1, math.frexp(raiz.max())[1])
    return X, y, minimos, maximos, raiz / mayor, mayor
