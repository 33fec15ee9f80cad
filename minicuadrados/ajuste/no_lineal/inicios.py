"""Por dónde empieza un modelo con nombre: por los valles de un mapa de Se.

Cada modelo propone una rejilla de valores para sus parámetros no lineales. Con ellos fijos, la
amplitud y la constante salen de ajustar una recta, así que Se se conoce en toda la rejilla.
"""

from collections.abc import Callable, Sequence

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal.problema import filas_de_ensayo

_MAX_VALLES = 6
_TASAS = np.r_[-np.geomspace(1000, 0.05, 30), np.geomspace(0.05, 1000, 30)]


def valles(
    f: Callable, rejilla: Sequence, a: int, c: int | None, x: Reales, y: Reales, w: Reales
) -> Reales:
    """Los parámetros de los nodos más bajos que sus vecinos, uno por fila y del mejor al peor.

    `a` y `c` son los lugares de la amplitud y de la constante, que la rejilla deja en 1 y en 0.
    """
    malla = np.array(np.broadcast_arrays(*rejilla, [[0]])[:-1], float)
    nodos = malla.reshape(len(malla), -1)
    for puntos in (100, 1500, 20_000):
        p = nodos.copy()
        Se = _mapa(f, p, a, c, *_ensayo(x, y, w, puntos))
        if len(x) <= puntos:
            break
        # Bastan esos puntos si su mejor nodo explica casi igual de bien todos los demás.
        con_todos = _mapa(f, nodos[:, [Se.argmin()]], a, c, x, y, w / w.sum())
        if 1 - con_todos[0] > 0.8 * (1 - Se.min()):
            break
    # La rejilla no pisa el fondo de cada valle: uno que parece algo peor puede ser el mejor.
    prometen = Se <= Se.min() + 0.6 / min(len(x), puntos) ** 0.5
    fondos = np.flatnonzero(prometen & _minimos_locales(Se.reshape(malla.shape[1:])).ravel())
    distintos = np.unique(Se[fondos].round(9), return_index=True)[1]  # Una meseta cuenta una vez.
    return p.T[fondos[distintos[:_MAX_VALLES]]]


def _mapa(f: Callable, p: Reales, a: int, c: int | None, x: Reales, y: Reales, w: Reales) -> Reales:
    """Pone en cada columna de p su mejor amplitud y su mejor constante, y da su Se/St."""
    curvas, St = f(x, p[:, :, None]), (y - y @ w) ** 2 @ w
    medias, media_y = (0.0, 0.0) if c is None else (curvas @ w, y @ w)
    curvas, y = (curvas.T - medias).T, y - media_y
    cruzadas = curvas @ (w * y)
    p[a] = cruzadas / (curvas**2 @ w)
    if c is not None:
        p[c] = media_y - p[a] * medias
    Se = (y**2 @ w - p[a] * cruzadas) / (St or 1)
    return np.where(np.isfinite(Se), Se, np.inf)


def _minimos_locales(mapa: Reales) -> np.ndarray:
    """Los nodos que no tienen al lado, ni en diagonal, otro más bajo."""
    menor = mapa.copy()
    for vista in (menor, menor.T):
        vista[1:] = np.minimum(vista[1:], vista[:-1])
        vista[:-1] = np.minimum(vista[:-1], vista[1:])
    return mapa == menor


def _ensayo(x: Reales, y: Reales, w: Reales, puntos: int) -> tuple[Reales, Reales, Reales]:
    """A lo sumo esos puntos, con pesos que suman 1."""
    filas = filas_de_ensayo(y, puntos) if len(y) > puntos else slice(None)
    return x[filas], y[filas], w[filas] / w[filas].sum()


def tasas(x: Reales) -> Reales:
    return _TASAS / np.ptp(x)


def asintotas(x: Reales) -> Reales:
    """La asíntota x = −b se aleja de los datos por un lado y vuelve por el otro."""
    ancho = np.ptp(x)
    lejos = _escala(min(abs(x[x != 0]).min(), ancho) / 1e3, ancho * 1e3, 40)
    return np.concatenate([lejos - x.min(), -lejos[::-1] - x.max()])


def escalones(x: Reales) -> tuple[Reales, Reales]:
    """Tasas, de subida y de bajada, por centros."""
    centros, anchos = _centros_y_anchos(np.sort(x))
    return np.concatenate([1 / anchos, -1 / anchos[::-1]])[:, None], centros


def picos(x: Reales, y: Reales) -> tuple[Reales, Reales]:
    """Centros por anchos. Cada ancho se prueba también en su tramo de mayor suma y en el de menor:
    el ruido esconde un punto, pero no un tramo."""
    orden = x.argsort()
    x, suma = x[orden], np.cumsum(y[orden] - y.mean())
    (comunes, anchos), centros = _centros_y_anchos(x), []
    for k in np.minimum(anchos / anchos[0] / 2 + 1, len(x) / 2).astype(int):  # Tramos de k puntos.
        sumas = suma[k:] - suma[:-k]
        centros.append([(x[i + 1] + x[i + k]) / 2 for i in (sumas.argmax(), sumas.argmin())])
    return np.sort(np.hstack([centros, [comunes] * len(anchos)])), anchos[:, None]


def ondas(x: Reales, y: Reales, w: Reales) -> tuple[Reales, Reales]:
    """Las frecuencias más fuertes según la transformada de Fourier (con pocos puntos, todas) y las
    de menos de dos ciclos, cada una con su mejor fase."""
    ancho, hueco = np.ptp(x), _hueco(np.sort(x))
    paso = max(hueco / 2, ancho / 2**22)
    casillas = np.bincount(np.rint((x - x.min()) / paso).astype(int), w * (y - y @ w / w.sum()))
    largo = max(2 ** int(np.log2(len(casillas)) + 2), 512)
    fuerza = abs(np.fft.rfft(casillas, largo))[1 : int(largo * paso / hueco / 2) + 1]
    cuantas = min(6 + 6000 // len(x), len(fuerza))
    fuertes = (np.argpartition(fuerza, -cuantas)[-cuantas:] + 1) / (largo * paso)
    b = 2 * np.pi * np.sort(np.concatenate([fuertes, np.arange(1, 13) / 6 / ancho]))
    # Ajustar A·sen(bx) + B·cos(bx) es lineal (regla de Cramer), y la fase es el ángulo de (A, B).
    x, y, w = _ensayo(x, y, w, 100 + len(x) // 20)
    s, c = (v - (v @ w)[:, None] for v in (np.sin(np.outer(b, x)), np.cos(np.outer(b, x))))
    sy, cy, sc = s @ (w * y), c @ (w * y), (s * c) @ w
    return b, np.arctan2(cy * (s**2 @ w) - sy * sc, sy * (c**2 @ w) - cy * sc)


def _hueco(x: Reales) -> float:
    """La separación habitual entre dos x (ya ordenadas), sin contar réplicas ni casi réplicas."""
    huecos = x[1:] - x[:-1]
    huecos = np.sort(huecos[huecos > 1e-9 * huecos.max()])
    huecos = huecos[huecos > huecos[int(0.9 * (len(huecos) - 1))] / 20]
    return huecos[(len(huecos) - 1) // 2]


def _centros_y_anchos(x: Reales) -> tuple[Reales, Reales]:
    """Unos centros siguen a las x (ya ordenadas); otros, parejos, caen también donde no hay datos.
    Con pocos puntos hay más valles, y más estrechos: la rejilla es más fina."""
    cuantos, ancho = min(4 + 300 // len(x), 30), x[-1] - x[0]
    partes = np.arange(cuantos) / (cuantos - 1)
    cuantiles = np.interp(partes * (len(x) - 1), np.arange(len(x)), x)
    centros = np.sort(np.concatenate([cuantiles, x[0] + ancho * (1.2 * partes - 0.1)]))
    return centros, _escala(_hueco(x) / 4, ancho, len(x).bit_length() + 6 + cuantos // 3)


def _escala(menor: float, mayor: float, cuantos: int) -> Reales:
    return menor * (mayor / menor) ** (np.arange(cuantos) / (cuantos - 1))
