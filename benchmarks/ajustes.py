"""Velocidad y memoria de `ajustar` y `vif`, junto a NumPy, statsmodels y scikit-learn.

Todos parten de x e y, y terminan con los coeficientes. El tiempo de `ajustar` incluye revisar y
copiar los datos; el de los demás, armar su matriz de diseño, salvo en «`lstsq`, C hecha».
«Ventaja» es el tiempo del rival que se indica entre el nuestro.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from medir import cronometrar, ms, tabla
from numpy.polynomial import Polynomial
from sklearn.linear_model import LinearRegression
from statsmodels.stats.outliers_influence import variance_inflation_factor

import minicuadrados as mc

AZAR = np.random.default_rng(0)


def comparar(caso: list[object], tareas: dict, rivales: list[str], segundos: float) -> list[object]:
    t = cronometrar(tareas, segundos)
    ventaja = min(t[rival] for rival in rivales) / t["mc"]
    return [*caso, *map(ms, t.values()), f"{ventaja:.1f}×"]


def generales(predictores: Callable[[], np.ndarray], y: np.ndarray) -> dict:
    def diseno() -> np.ndarray:
        return np.column_stack([np.ones(len(y)), predictores()])

    return {
        "lstsq": lambda: np.linalg.lstsq(diseno(), y),
        "lstsq solo": partial(np.linalg.lstsq, diseno(), y),
        "sklearn": lambda: LinearRegression().fit(predictores(), y),
        "statsmodels": lambda: sm.OLS(y, diseno()).fit(),
    }


def curva(n: int, ruido: float = 0.1) -> tuple[np.ndarray, np.ndarray]:
    x = AZAR.uniform(-2, 3, n)
    return x, np.sin(x) + x + AZAR.normal(0, ruido, n)


def polinomio(n: int, k: int, ruido: float = 0.1) -> list[object]:
    x, y = curva(n, ruido)
    tareas = {
        "mc": partial(mc.ajustar, x, y, k),
        "polyfit": partial(np.polyfit, x, y, k),
        "fit": partial(Polynomial.fit, x, y, k),
    } | generales(lambda: np.vander(x, k + 1)[:, :-1], y)
    return comparar([n, f"{k}{'' if ruido else ', sin ruido'}"], tareas, ["polyfit", "fit"], 1.5)


def multiple(n: int, m: int, correlacion: float = 0.5) -> list[object]:
    X = (1 - correlacion) ** 0.5 * AZAR.normal(size=(n, m))
    X += correlacion**0.5 * AZAR.normal(size=(n, 1))
    y = X @ AZAR.normal(size=m) + AZAR.normal(size=n)
    tareas = {"mc": partial(mc.ajustar, X, y)} | generales(lambda: X, y)
    return comparar([n, m, correlacion], tareas, ["lstsq", "sklearn"], 2)


def de_clase(n: int, k: int) -> list[object]:
    x, y = curva(n)
    tareas = {
        "mc": partial(mc.ajustar, x, y, k),
        "polyfit": partial(np.polyfit, x, y, k),
        "fit": lambda: Polynomial.fit(x, y, k).convert(),
    }
    return comparar([n, k], tareas, ["polyfit", "fit"], 0.3)


def inflacion() -> Iterator[list[object]]:
    X = AZAR.normal(size=(10_000, 20))
    C = sm.add_constant(X)
    tareas = {
        "mc": partial(mc.vif, X),
        "sm": lambda: [variance_inflation_factor(C, j) for j in range(1, 21)],
    }
    yield comparar(["10⁴ × 20"], tareas, ["sm"], 1)


def memoria() -> Iterator[list[object]]:
    x, y = curva(10**7)
    tracemalloc.start()
    mc.ajustar(x, y, 10)
    pico, entrada = tracemalloc.get_traced_memory()[1], x.nbytes + y.nbytes
    tracemalloc.stop()
    yield [f"{entrada / 1e6:.0f}", f"{pico / 1e6:.0f}", f"{pico / entrada:.2f}×"]


if __name__ == "__main__":
    OTROS = ["`lstsq`", "`lstsq`, C hecha", "scikit-learn", "statsmodels", "ventaja"]
    GRANDES = (10**5, 10**6)
    tabla(
        "Polinomios (ms; ventaja sobre el mejor de `polyfit` y `Polynomial.fit`)",
        ["filas", "grado", "`ajustar`", "`polyfit`", "`Polynomial.fit`", *OTROS],
        [*(polinomio(n, k) for n in GRANDES for k in (1, 3, 10)), polinomio(10**5, 10, ruido=0)],
    )
    tabla(
        "Regresión múltiple (ms; ventaja sobre el mejor de `lstsq` y scikit-learn)",
        ["filas", "columnas", "correlación", "`ajustar`", *OTROS],
        [*(multiple(n, m) for n in GRANDES for m in (10, 15, 20)), multiple(10**5, 20, 0.999)],
    )
    tabla(
        "Tamaño de clase (ms; ventaja sobre el mejor)",
        ["filas", "grado", "`ajustar`", "`polyfit`", "`Polynomial.fit(…).convert()`", "ventaja"],
        (de_clase(n, k) for n in (10, 100, 1000) for k in (1, 4, 8)),
    )
    tabla("VIF (ms)", ["tamaño", "`vif`", "statsmodels", "ventaja"], inflacion())
    tabla(
        "Memoria con 10⁷ filas y grado 10 (MB)", ["entrada", "pico adicional", "razón"], memoria()
    )
