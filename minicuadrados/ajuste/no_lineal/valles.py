"""`minimizar` solo baja por un valle de Se, y puede haber varios: aquí se elige entre ellos."""

from contextlib import suppress

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal.minimizar import SE_NULA, Descenso, minimizar
from minicuadrados.ajuste.no_lineal.problema import Problema
from minicuadrados.ajuste.no_lineal.tangente import Tangente
from minicuadrados.errores import NoConverge

_SOSPECHOSO = 0.2  # Un mínimo que deja sin explicar esta fracción de St puede ser solo local.
_TANTEOS, _PASOS, _PUNTOS = 24, 15, 300
_CLARAMENTE = 16  # gl·ln(Se/Se′) es como una χ²: el ruido solo casi nunca la lleva hasta aquí.


def desde_un_inicio(problema: Problema, inicial: Reales) -> tuple[Tangente, bool]:
    """El mínimo para el inicio que dio el usuario, y si hubo que mudarse a otro valle."""
    minimo = minimizar(problema, inicial)
    mejor = _otro_mas_hondo(minimo, inicial)
    return mejor or minimo, mejor is not None


def _otro_mas_hondo(minimo: Tangente, inicial: Reales) -> Tangente | None:
    """Si el mínimo ajusta mal, tantea otros inicios; da uno claramente mejor, si lo encuentra."""
    problema, gl = minimo.problema, len(minimo.problema.y) - len(inicial)
    if not gl or minimo.Se <= _SOSPECHOSO * problema.St + SE_NULA:
        return None
    ensayo = problema.reducido(_PUNTOS) if len(problema.y) > _PUNTOS else problema
    azar, forma = np.random.default_rng(0), (_TANTEOS // 2, 2, len(inicial))
    factores = np.exp(azar.normal(size=forma)) * azar.choice([1, 1, 1, -1], forma)
    meta, fondos = minimo.Se * np.exp(-_CLARAMENTE / gl), []
    for p in np.reshape(factores * [inicial, minimo.p], (_TANTEOS, -1)):
        with suppress(ArithmeticError, ValueError, IndexError):  # f no admite cualquier p.
            fondos.append(problema.en(Descenso(ensayo, p).bajar(_PASOS).p))
    for fondo in sorted((f for f in fondos if f.Se < meta), key=lambda f: f.Se)[:3]:
        with suppress(ArithmeticError, ValueError):
            return minimizar(problema, fondo.p)
    return None


def el_mas_hondo(problema: Problema, inicios: Reales) -> Tangente:
    """Baja desde cada inicio y se queda con el mejor mínimo."""
    minimos: list[Tangente] = []
    menor = sin_fondo = np.inf
    # Cuantos menos puntos sobran, más puede bajar por azar un valle que empieza peor.
    margen = 2 * 1e6 ** (1 / (len(problema.y) - inicios.shape[1] + 1))
    for p in inicios:
        if minimos and problema.en(p).Se > margen * menor:
            break
        try:
            minimos.append(minimizar(problema, p))
            menor = min(menor, minimos[-1].Se)
        except NoConverge as fallo:
            sin_fondo = min(sin_fondo, problema.en(fallo.historial[-1]).Se)
    if not menor < 2 * sin_fondo + SE_NULA:  # Si un valle sin fondo baja mucho más, no es el mejor.
        raise NoConverge(
            "No hay un mínimo con todos los parámetros finitos y determinados: los datos no tienen "
            "la forma de este modelo, abarcan muy poco de ella o un solo punto domina a los demás. "
            "Grafícalos y prueba con otro."
        )
    # Si empatan, el primero: una frecuencia más alta puede pasar por los mismos puntos.
    return next(t for t in minimos if t.Se <= menor * (1 + 1e-6) + SE_NULA)
