"""El método de Gauss-Seidel, con una parada que no confunde un paso corto con haber llegado."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import Reales, entero, matriz, numeros, vector
from minicuadrados.ajuste.no_lineal.problema import EPS
from minicuadrados.errores import ErrorDeDatos, NoConverge
from minicuadrados.formato.bloques import Mostrable, Tabla
from minicuadrados.formato.formulas import letra
from minicuadrados.formato.numeros import Valor

ERRORES = ("absoluto", "relativo", "porcentual")
CERCA = 1e-3  # Por holgada que sea la tolerancia, cada incógnita queda a menos de 0.1 %.
MAL_CONDICIONADA = 1e9  # Más allá, el redondeo ya no deja medir el error con confianza.
MAX_INCOGNITAS, MAX_BARRIDOS = 500, 1_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Barridos(Mostrable):
    """El resultado de `gauss_seidel`. La fila 0 de `historial` es el punto de partida."""

    solucion: Reales
    iteraciones: int
    historial: Reales
    error: str

    def _fila(self, n: int) -> list[Any]:
        a = self.historial[n]
        with np.errstate(all="ignore"):
            paso = np.nan_to_num(abs(a - self.historial[n - 1]) / _unidad(a, self.error))
        return [n, *map(Valor, a), Valor(paso.max(), 3) if n else ""]

    def bloques(self) -> list[Any]:
        N, m = self.iteraciones, len(self.solucion)
        filas = [self._fila(n) for n in (range(N + 1) if N < 12 else [0, 1, 2, 3, N - 1, N])]
        if N >= 12:
            filas.insert(4, ["…"] * (m + 2))
        encabezado = ["barrido", *(letra("a", j) for j in range(m)), f"paso {self.error}"]
        return [f"Gauss-Seidel llegó a la solución en el barrido {N}.", Tabla(encabezado, filas)]


def barrido(B: Reales, z: Reales, a: Reales) -> Reales:
    """Despeja cada incógnita de su ecuación, usando en seguida los valores ya renovados."""
    a = a.copy()
    for i in range(len(a)):
        a[i] += (z[i] - B[i] @ a) / B[i, i]
    return a


def gauss_seidel(
    B: ArrayLike,
    z: ArrayLike,
    tolerancia: float = 1e-7,
    max_barridos: int = 10_000,
    error: str = "absoluto",
    inicial: ArrayLike | None = None,
) -> Barridos:
    """Resuelve B·a = z por barridos; `error` es "absoluto", "relativo" o "porcentual".

    Se detiene cuando el paso y también el error de cada incógnita cumplen la tolerancia.
    Si no lo logra, lanza `NoConverge`, con los barridos en `.historial`.

    >>> gauss_seidel([[4, 1], [1, 3]], [6, 7]).solucion.round(6)
    array([1., 2.])
    """
    B, z = _sistema(B, z)
    a = np.zeros(len(z)) if inicial is None else _por_ecuacion(inicial, "inicial", len(z))
    max_barridos = entero(max_barridos, "max_barridos", 1, MAX_BARRIDOS)
    historial = [a]
    with np.errstate(all="ignore"):
        meta, margen = _meta(B, z, a, tolerancia, error)
        while len(historial) <= max_barridos:
            anterior, a = a, barrido(B, z, a)
            if not np.isfinite(a).all():
                break
            historial.append(a)
            if (abs(a - anterior) <= margen).all() and (abs(a - meta) <= margen).all():
                return Barridos(a, len(historial) - 1, np.array(historial), error)
        raise NoConverge(_diagnostico(B, meta, len(historial) - 1), np.array(historial))


def matriz_de_iteracion(B: Reales) -> Reales:
    """La G por la que cada barrido multiplica el error: un barrido de la identidad, con z = 0."""
    return barrido(B, np.zeros(len(B)), np.eye(len(B)))


def barrido_n(B: ArrayLike, z: ArrayLike, N: int) -> Reales:
    """El vector tras N barridos desde cero, sin darlos uno por uno.

    Un barrido es a ← G·a + c, o sea, multiplicar (a, 1) por M = [[G, c], [0, 1]].
    Elevando al cuadrado una y otra vez, Mᴺ cuesta unos 2·log₂N productos.

    >>> barrido_n([[4, 1], [1, 3]], [6, 7], 2).round(4)
    array([1.0417, 1.9861])
    """
    B, z = _sistema(B, z)
    N = entero(N, "N", 0, 10**12)
    M = np.eye(len(z) + 1)
    with np.errstate(all="ignore"):
        M[:-1, :-1], M[:-1, -1] = matriz_de_iteracion(B), barrido(B, z, np.zeros(len(z)))
        a = np.linalg.matrix_power(M, N)[:-1, -1]
    if not np.isfinite(a).all():
        raise NoConverge(f"Los barridos divergen y se desbordan antes del {N}. Pide uno anterior.")
    return a


def _por_ecuacion(valores: ArrayLike, nombre: str, n: int) -> Reales:
    v = vector(valores, nombre)
    if len(v) != n:
        raise ErrorDeDatos(f"{nombre} tiene {len(v)} valores y B, {n} filas: da uno por fila.")
    return v


def _sistema(B: ArrayLike, z: ArrayLike) -> tuple[Reales, Reales]:
    B = matriz(B, "B")
    if B.shape[0] != B.shape[1] or len(B) > MAX_INCOGNITAS:
        raise ErrorDeDatos(
            f"B es de {B.shape[0]}×{B.shape[1]} y debe ser cuadrada, de {MAX_INCOGNITAS} filas "
            "a lo sumo. Para un ajuste, usa B, z = ecuaciones_normales(x, y, grado)."
        )
    for i in np.flatnonzero(np.diag(B) == 0)[:1]:
        raise ErrorDeDatos(
            f"B[{i}, {i}] vale cero, y Gauss-Seidel divide entre la diagonal. "
            "Reordena las ecuaciones para que no quede ningún cero en ella."
        )
    return B, _por_ecuacion(z, "z", len(B))


def _unidad(a: Reales, error: str) -> Reales:
    """Cuánto vale, en cada incógnita, un error de 1 de esa clase."""
    return {"absoluto": np.ones_like(a), "relativo": abs(a), "porcentual": abs(a) / 100}[error]


def _meta(
    B: Reales, z: Reales, inicial: Reales, tolerancia: float, error: str
) -> tuple[Reales, Reales]:
    """La solución por eliminación, que sirve solo para medir el error, y el margen que se admite.

    Ni el paso ni el residuo acotan el error. Si B no deja medirlo, la meta es NaN: inalcanzable.
    """
    if error not in ERRORES:
        raise ErrorDeDatos(f"error no puede ser {error!r}: elige entre {', '.join(ERRORES)}.")
    if numeros(tolerancia, "tolerancia").ndim or float(tolerancia) <= 0:
        raise ErrorDeDatos("tolerancia debe ser un número mayor que cero, como 1e-7.")
    d = np.sqrt(abs(np.diag(B)))
    try:
        inversa = np.linalg.inv(B / np.outer(d, d)) / np.outer(d, d)
    except np.linalg.LinAlgError:
        inversa = np.full_like(B, np.nan)
    meta = inversa @ z
    for _ in range(2):
        meta += inversa @ (z - B @ meta)
    # Nadie puede pedir menos error que el del redondeo; una incógnita nula solo tiene ese margen.
    ruido = abs(inversa) @ (abs(z - B @ meta) + 4 * EPS * (abs(B) @ abs(meta) + abs(z)))
    ruido[ruido == 0] = EPS * abs(inicial).max()
    condicion = np.sum(abs(inversa * B.T))  # No cambia con las unidades de filas ni de columnas.
    if not (condicion < MAL_CONDICIONADA and np.isfinite(ruido).all()):
        meta[:] = np.nan
    pedido = np.minimum(float(tolerancia) * _unidad(meta, error), CERCA * abs(meta))
    return meta, np.maximum(pedido, ruido)


def _diagnostico(B: Reales, meta: Reales, barridos: int) -> str:
    """Por qué no hubo convergencia y qué hacer."""
    G = matriz_de_iteracion(B)
    radio = abs(np.linalg.eigvals(G)).max() if np.isfinite(G).all() else np.inf
    centrar = "Si B viene de un ajuste, centra y escala x antes de armarla, o usa ajustar(x, y)."
    if radio < 1 - 1e-12:
        mal = np.isnan(meta).any()
        causa = (
            f"{'B está mal condicionada; ' if mal else ''}el radio espectral es 1 − {1 - radio:.2g}"
            f" y cada cifra cuesta unos {np.ceil(-1 / np.log10(radio)):.2g} barridos. "
            f"{'' if mal else 'Sube max_barridos. '}{centrar}"
        )
    elif np.isnan(meta).any():
        causa = f"B es singular, o casi. Revisa que ninguna ecuación dependa de otras. {centrar}"
    else:
        causa = (
            f"los barridos divergen, porque el radio espectral es {radio:.3g} y debe ser menor "
            "que 1. Reordena las ecuaciones para que la diagonal domine, o usa np.linalg.solve."
        )
    return (
        f"Gauss-Seidel no convergió en {barridos} barridos: {causa} "
        "Los barridos quedan en el atributo historial de este error."
    )
