"""Trata muchas celdas a la vez, sin crear un objeto de Python por cada una.

En las celdas de una misma forma, cada cifra ocupa el mismo lugar. Aquí son una matriz, con una
fila por lugar y una columna por celda.
"""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minicuadrados.datos.formas import Escritura, forma_de

Vector = NDArray[Any]
TRAMO = 1 << 17  # celdas que se tratan a la vez: caben en la caché del procesador


def por_tramos(funcion: Callable[[slice], Any], n: int) -> list[Any]:
    """La función en cada tramo de range(n)."""
    return _en_paralelo(funcion, [*range(0, n, TRAMO), n])


def por_lineas(funcion: Callable[[slice], Any], letras: bytes, inicio: int, fin: int) -> list[Any]:
    """La función en cada tramo de líneas enteras."""
    saltos = (letras.find(b"\n", lugar) + 1 for lugar in range(inicio + (1 << 20), fin, 1 << 20))
    return _en_paralelo(funcion, sorted({inicio, *saltos, fin}))


def _en_paralelo(funcion: Callable[[slice], Any], bordes: list[int]) -> list[Any]:
    """NumPy suelta el intérprete mientras calcula."""
    tramos = [slice(*par) for par in pairwise(bordes)]
    if len(tramos) < 12 or sys.platform == "emscripten":  # el navegador no tiene hilos
        return list(map(funcion, tramos))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as hilos:
        return list(hilos.map(funcion, tramos))


def iguales(matriz: Vector) -> list[Vector]:
    """Los grupos de columnas iguales.

    >>> iguales(np.array([[7, 7, 7], [1, 2, 1]]))
    [array([0, 2]), array([1])]
    """
    cambian = matriz[(matriz != matriz[:, :1]).any(axis=1)]
    grupos, faltan = list[Vector](), np.ones(matriz.shape[1], bool)
    while faltan.any() and len(grupos) < 8:  # Suelen ser tan pocos que no hace falta ordenar.
        son = (cambian == cambian[:, [faltan.argmax()]]).all(axis=0)
        grupos.append(np.flatnonzero(son))
        faltan ^= son
    if faltan.any():
        orden = np.flatnonzero(faltan)[np.lexsort(cambian.compress(faltan, axis=1))]
        en_orden = cambian.take(orden, axis=1)
        cortes = 1 + np.flatnonzero(np.diff(en_orden).any(axis=0))
        grupos += [orden[a:b] for a, b in pairwise([0, *cortes.tolist(), len(orden)])]
    return grupos


def por_formas(letras: bytes, inicio: Vector, largo: Vector) -> Iterator[tuple[Vector, Vector]]:
    """Cada grupo de celdas que solo difieren en sus cifras: cuáles son, y la matriz de estas.

    >>> next(por_formas(b"1.5 10 2.7", np.array([0, 4, 7]), np.array([3, 2, 3])))[1].tolist()
    [[1, 2], [5, 7]]
    """
    for de_un_largo in iguales(largo[None].astype(np.min_scalar_type(largo.max()))):
        if n := int(largo[de_un_largo[0]]):
            ventanas = np.ndarray(len(letras) - n + 1, f"V{n}", letras, strides=(1,))
            matriz = ventanas[inicio.take(de_un_largo)].view(np.uint8).reshape(-1, n).T.copy()
            matriz -= ord("0")  # lo que no es una cifra queda mayor que 9
            for cuales in (grupos := iguales(np.maximum(matriz, 9))):
                suya = matriz.take(cuales, axis=1) if len(grupos) > 1 else matriz
                yield de_un_largo.take(cuales), suya[suya[:, 0] < 10]


def enteros_de(cifras: Vector) -> Vector:
    """Los enteros de hasta 19 cifras. Se unen de dos en dos, en el menor tipo en que caben."""
    cifras = np.vstack([np.zeros((-len(cifras) % 8, cifras.shape[1]), np.uint8), cifras])
    for base in (np.uint8(10), np.uint16(100), np.uint32(10_000)):
        cifras = cifras[::2] * base + cifras[1::2]
    return reduce(lambda total, fila: total * np.uint64(10**8) + fila, cifras)


def textos_distintos(cifras: Vector, forma: str) -> tuple[list[str], Vector]:
    """Los textos distintos que dan esas cifras en esa forma, y cuál es el de cada celda.

    >>> textos_distintos(np.array([[1, 0, 1], [2, 7, 2]], np.uint8), "nº 9-9")
    (['nº 0-7', 'nº 1-2'], array([1, 0, 1]))
    """
    claves = enteros_de(cifras) if len(cifras) <= 19 else np.arange(cifras.shape[1])
    distintas, cual = np.unique(claves, return_inverse=True)
    muestras = np.empty(len(distintas), int)
    muestras[cual] = np.arange(len(cual))
    molde = np.array(list(map(ord, forma_de(forma))), np.uint32)
    letras = np.tile(molde, (len(muestras), 1))
    letras[:, molde == ord("9")] = cifras[:, muestras].T + ord("0")
    return letras.view(f"U{len(forma)}").ravel().tolist(), cual


def reales(cifras: Vector, e: Escritura) -> Vector:
    """El float más cercano a cada número, como lo daría `float`; NaN, si no cabe en uno."""
    n, k = len(cifras) - e.exponente.count("9"), np.array([e.decimales])  # vale entero / 10**k
    if e.exponente:
        k = k - enteros_de(cifras[n:]).clip(0, 9999).astype(int) * (
            -1 if e.exponente[1] in "-−" else 1
        )
    m, potencia = enteros_de(cifras[:n][-19:]), 10.0 ** np.abs(k).clip(0, 22)  # 10²² aún es exacto
    if n > 15:
        leidos = _dividir(m, potencia)
    else:  # m también es exacto: solo redondea esta operación
        leidos = m / potencia if k.min() >= 0 else np.where(k < 0, m * potencia, m / potencia)
    sobran, lejanos = cifras[:n][:-19], (np.abs(k) > 22) | ((n > 15) & (k < 0))
    if sobran.any() or lejanos.any():  # La vía lenta vale para cualquier número.
        dificiles = sobran.any(axis=0) | lejanos
        textos = (cifras[:n, dificiles].T + ord("0")).copy().view(f"S{n}")[:, 0]
        exponentes = np.strings.add(b"e", np.broadcast_to(-k, m.shape)[dificiles].astype("S6"))
        with np.errstate(over="ignore"):
            leidos[dificiles] = np.strings.add(textos, exponentes).astype(float)
        leidos[np.isinf(leidos)] = np.nan
    return -leidos if e.negativo else leidos


def _dividir(m: Vector, potencia: Vector) -> Vector:
    """m / potencia, con m de más de 53 bits: el cociente se corrige con su resto (Dekker)."""
    m = m.astype(np.uint64, copy=False)
    alto = (m >> 11 << 11).astype(float)
    q = m / potencia
    (q1, q2), (p1, p2) = _mitades(q), _mitades(potencia)
    producto = q * potencia
    error = ((q1 * p1 - producto) + q1 * p2 + q2 * p1) + q2 * p2
    return np.asarray(q + ((alto - producto) + (m & 2047) - error) / potencia)


def _mitades(v: Vector) -> tuple[Vector, Vector]:
    """Dos sumandos de 26 bits, que se multiplican sin redondeo."""
    corrido = v * (2**27 + 1)
    alta = corrido - (corrido - v)
    return alta, v - alta
