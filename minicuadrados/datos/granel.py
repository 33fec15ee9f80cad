"""En un texto grande que solo trae números, pandas convierte el tramo central.

Aquí no se decide nada: entran en la rejilla como los de un libro, y las reglas son las mismas. Sin
este atajo, las 17 cifras y los exponentes grandes cuestan hasta 7 veces lo que en `read_csv`.
"""

import io
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from minicuadrados.datos.cifras import Vector, por_lineas
from minicuadrados.datos.columna import Columna
from minicuadrados.datos.formas import NUMERO
from minicuadrados.datos.rejilla import MAX_CELDAS, Rejilla

_EXTREMO = 10_000  # bytes del principio y del final que se parten celda por celda
_LLANO = re.compile(rb"[-+\d.,;|eE\s]*")


def a_granel(letras: bytes, partir: Callable[[bytes], Rejilla], pedido: str | None) -> Rejilla:
    """La rejilla del texto. Da ValueError si no es tan llano, e ImportError si falta pandas."""
    inicio, fin = letras.find(b"\n", _EXTREMO) + 1, letras.rfind(b"\n", 0, -_EXTREMO) + 1
    muestra = letras[inicio : inicio + _EXTREMO]
    _exigir(0 < inicio < fin - 10 * _EXTREMO)
    _exigir(_LLANO.fullmatch(muestra) and letras.find(b'"', inicio) < 0)
    import pandas as pd

    _exigir(pd.read_csv(io.StringIO("x\n0.000000000000000000016")).x[0] == 1.6e-20)  # no siempre
    extremos, k = partir(letras[:inicio] + letras[fin:]), letras.count(b"\n", 0, inicio)
    filas, ancho = np.arange(len(extremos.filas)), np.count_nonzero(extremos.tipos[:, k - 1])
    _exigir(len(filas) == k + len(letras[fin:].splitlines()))
    columnas = [Columna("", extremos, j, filas[k // 2 :]) for j in range(ancho)]
    marcas = {marca for c in columnas for marca in c.pruebas} | set(pedido or "")
    _exigir(len(marcas) < 2 and all(c.clase == NUMERO for c in columnas))
    formato = {"sep": extremos.separador.replace(" ", r"\s+"), "decimal": min(marcas, default=".")}
    fijas = {"header": None, "na_filter": False, "skip_blank_lines": False, "low_memory": False}

    def convertir(tramo: slice) -> Vector:
        tabla = pd.read_csv(io.BytesIO(letras[tramo]), **fijas, **formato)
        valores = np.asarray(tabla.to_numpy(float).T)
        for c, clase, v in zip(columnas, tabla.dtypes, valores, strict=True):
            # Sin un decimal probado, un 1.200 sería dudoso; y un entero enorme perdería cifras.
            _exigir(clase.kind in ("if" if c.pruebas else "i"))
            _exigir(np.abs(v).max() < (np.inf if c.pruebas else 2**53))
        return valores

    return _intercalar(extremos, k, por_lineas(convertir, letras, inicio, fin))


def _exigir(condicion: object) -> None:
    if not condicion:
        raise ValueError("el texto no se puede leer a granel")


def _intercalar(extremos: Rejilla, k: int, tramos: list[Vector]) -> Rejilla:
    """La rejilla, con esos números tras sus k primeras filas."""
    ancho, n = len(tramos[0]), sum(tramo.shape[1] for tramo in tramos)
    _exigir(n * len(extremos.columnas) < MAX_CELDAS)

    def abrir(matriz: Vector) -> Vector:
        abierta = np.zeros((*matriz.shape[:-1], matriz.shape[-1] + n), matriz.dtype)
        abierta[..., :k], abierta[..., k + n :] = matriz[..., :k], matriz[..., k:]
        return abierta

    rejilla, medio = extremos.cambiar(abrir), (slice(ancho), slice(k, k + n))
    np.concatenate(tramos, axis=1, out=rejilla.valores[medio])
    rejilla.tipos[medio], rejilla.codigos[medio], rejilla.valores[ancho:, k : k + n] = (
        NUMERO,
        1,
        np.nan,
    )
    anchos = abrir(np.asarray(extremos.anchos))
    anchos[k : k + n] = ancho
    return replace(
        rejilla, filas=np.arange(1, len(anchos) + 1), anchos=anchos, sin_salto=extremos.sin_salto
    )
