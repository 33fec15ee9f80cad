"""Por qué unos datos no determinan una sola solución."""

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.limites import es_constante
from minicuadrados.ajuste.resolvedor.base import Base
from minicuadrados.formato.texto import enumerar

PESOS_DESIGUALES = (
    "Los pesos son tan desiguales que los puntos ligeros se pierden en el redondeo y los "
    "demás no bastan. Deja el mayor peso por debajo de 1e20 veces el menor."
)


def causa(base: Base, X: Reales, dependientes: dict, nombres: tuple, ponderado: bool) -> str:
    """`dependientes` da, por cada fila de la base que sobra, aquellas de las que es combinación."""
    con_peso = " con peso positivo" if ponderado else ""
    if base.m == 1:
        return _en_polinomio(base, X[:, 0], con_peso)
    if len(X) < base.p:
        return (
            f"{len(X)} filas{con_peso} no bastan para determinar {base.p} coeficientes. "
            "Consigue más datos o quita predictores."
        )
    causas = [_dependencia(base, [*otras, j], nombres) for j, otras in dependientes.items()]
    return (
        f"No hay una solución única: {'; '.join(causas)}. Las columnas se cuentan desde 0. "
        "Quita la que sobra y vuelve a ajustar."
    )


def _en_polinomio(base: Base, x: Reales, con_peso: str) -> str:
    if base.intercepto and len(x) > 1 and es_constante(base.minimos[0], base.maximos[0]):
        return (
            f"Todas las x{con_peso} son iguales ({x[0]:g}), así que no dicen cómo cambia y. "
            f"El grado {base.grado} necesita {base.p} valores distintos de x."
        )
    distintas = len(np.unique(x if base.intercepto else x[x != 0]))
    if distintas < base.p:
        valores = f"{base.p} valores distintos" if base.p > 1 else "algún valor"
        return (
            f"El grado {base.grado} necesita {valores} de x{con_peso}"
            f"{'' if base.intercepto else ', sin contar el 0'}, y hay {distintas}. "
            "Baja el grado o consigue más datos."
        )
    return (
        f"Para el grado {base.grado}, las x están demasiado juntas comparadas con su rango: "
        "no se distinguen con 16 cifras. Baja el grado, revisa las x extremas o usa log(x)."
    )


def _dependencia(base: Base, filas: list[int], nombres: tuple) -> str:
    columnas = [j - base.intercepto for j in filas if j >= base.intercepto]
    cuales = enumerar([f"{j} («{nombres[j]}»)" for j in columnas])
    if len(columnas) == 1:
        return f"la columna {cuales} es constante{'' if base.intercepto else ' y vale 0'}"
    return f"las columnas {cuales} son colineales (una es combinación lineal de las otras)"
