"""La factorización QR por reflexiones de Householder."""

import math

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import Reales, matriz


def _norma(v: Reales) -> float:
    """‖v‖ = √Σvᵢ², sin que se desborden los cuadrados de números enormes o diminutos."""
    return math.hypot(*v.tolist())


def espejo(u: Reales) -> Reales:
    """El vector unitario v cuya reflexión, I − 2vvᵀ, deja a u con ceros bajo su primer elemento."""
    if not u.any():
        return np.zeros_like(u)  # No hay nada que reflejar.
    v = u / _norma(u)
    v[0] += 1 if v[0] >= 0 else -1  # Con el mismo signo, la suma no cancela cifras.
    return v / _norma(v)


def householder(C: ArrayLike) -> tuple[Reales, Reales]:
    """Factoriza C = Q·R: Q, de columnas ortonormales, y R, triangular superior.

    Si C es alta, Q tiene su misma forma y R es cuadrada. Una columna que depende de las
    anteriores deja un cero (salvo redondeo) en la diagonal de R.

    >>> Q, R = householder([[3, 1], [4, 8]])
    >>> R.round(6)
    array([[-5., -7.],
           [ 0., -4.]])
    """
    R = matriz(C, "C").copy()
    p = min(R.shape)
    espejos = []
    for j in range(p):
        v = espejo(R[j:, j])
        R[j:, j:] -= 2 * np.outer(v, v @ R[j:, j:])
        espejos.append(v)
    Q = np.eye(len(R), p)
    for j, v in reversed(list(enumerate(espejos))):
        Q[j:] -= 2 * np.outer(v, v @ Q[j:])
    return Q, np.triu(R[:p])
