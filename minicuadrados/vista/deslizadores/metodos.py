"""Deslizadores sobre los métodos iterativos: Gauss-Seidel y Gauss-Newton."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, pareja, vector
from minicuadrados.ajuste.resumen import SE
from minicuadrados.ajuste.rotulos import etiqueta
from minicuadrados.errores import NoConverge
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.formulas import letra
from minicuadrados.formato.numeros import Valor
from minicuadrados.metodos.gauss_newton import gauss_newton
from minicuadrados.metodos.gauss_seidel import barrido_n
from minicuadrados.metodos.normales import ecuaciones_normales
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import GRIS, ROJO, curva, puntos, rotular

BARRIDOS = (*(m * 10**p for p in range(7) for m in (1, 2, 3, 5, 7)), 10**7)


def explorar_barridos(x: ArrayLike, y: ArrayLike, grado: int) -> Deslizador:
    """Sigue a Gauss-Seidel desde ceros, hasta diez millones de barridos, junto al mejor ajuste."""
    vector(x, "x")
    mejor = ajustar(x, y, grado)
    x, y, t = mejor.x, mejor.y, estilo.malla(mejor.x)
    B, z = ecuaciones_normales(x, y, grado)
    polinomios, Se = {}, {}
    for N in BARRIDOS:
        polinomios[N] = np.polynomial.Polynomial(barrido_n(B, z, N))
        Se[N] = np.sum((y - polinomios[N](x)) ** 2)
        if N >= 10 and np.abs(polinomios[N](x) - mejor.ajustados).max() <= 1e-7 * np.ptp(y):
            break  # Ya llegó: los barridos que faltan no cambiarían el dibujo.

    def fondo(figura: Figure) -> None:
        ax, avance = _paneles(figura, x, y, mejor.nombres_x[0], mejor.nombre_y)
        curva(ax, [], [], label="Gauss-Seidel")
        curva(ax, t, mejor(t), color=GRIS, linestyle="--", linewidth=2, label="Mínimos cuadrados")
        avance.set_xscale("log")
        _avance(avance, "Barridos", Se, mejor.Se)
        estilo.leyenda(figura)

    def cuadro(figura: Figure, N: int) -> Pie:
        ax, avance = figura.axes
        curva(ax, t, polinomios[N](t))
        estilo.cursor(avance, N, Se[N])
        barrido = f"Barrido {N:,}".replace(",", "\u202f")
        titular = fila(barrido, igual(SE, Se[N], 6), Frase("mínimo = ", Valor(mejor.Se)))
        return [titular, _lista("a", polinomios[N].coef)]

    return Deslizador(fondo, cuadro, control("Barridos", list(Se), 1, ","))


def explorar_gauss_newton(
    f: Callable[[Reales, Reales], Reales], x: ArrayLike, y: ArrayLike, inicial: ArrayLike
) -> Deslizador:
    """Recorre las iteraciones de Gauss-Newton para el modelo f(x, p), converja o no."""
    nombres = etiqueta(x, "x"), etiqueta(y, "y")
    x, y = pareja(x, y)
    x, y = vector(x, "x").copy(), y.copy()
    try:
        historial, aviso = gauss_newton(f, x, y, inicial).historial, ""
    except NoConverge as fallo:
        historial, aviso = fallo.historial, f"⚠ {fallo}"
    t = estilo.malla(x)
    with np.errstate(all="ignore"):  # Un mal paso puede desbordarse; la curva sale cortada.
        curvas = [np.ravel(f(t, p)) for p in historial]
        Se = {i: np.sum((y - np.ravel(f(x, p))) ** 2) for i, p in enumerate(historial)}

    def fondo(figura: Figure) -> None:
        ax, avance = _paneles(figura, x, y, *nombres)
        curva(ax, [], [], label="Esta iteración")
        curva(ax, [], [], color=GRIS, linestyle=":", linewidth=1.8, label="La anterior")
        _avance(avance, "Iteración", Se)
        avance.set_xticks(range(0, len(Se), 1 + len(Se) // 8))
        estilo.leyenda(figura)

    def cuadro(figura: Figure, i: int) -> Pie:
        ax, avance = figura.axes
        if i > 0:
            curva(ax, t, curvas[i - 1], color=GRIS, linestyle=":", linewidth=1.8)
        curva(ax, t, curvas[i])
        estilo.cursor(avance, i, Se[i])
        return [fila(f"Iteración {i}", igual(SE, Se[i], 6)), _lista("p", historial[i]), aviso]

    return Deslizador(fondo, cuadro, control("Iteración", range(len(Se)), 0))


def _paneles(figura: Figure, x: Reales, y: Reales, *nombres: str) -> tuple[Axes, Axes]:
    """A la izquierda, los datos; a la derecha, sitio para el avance del método."""
    ax, avance = figura.subplots(1, 2, width_ratios=[3, 2])
    puntos(ax, x, y, label="Datos")
    ax.set(xlim=estilo.limites(x), ylim=estilo.limites(y, 0.25))
    rotular(ax, *nombres)
    return ax, avance


def _avance(ax: Axes, paso: str, Se: Mapping[int, float], minimo: float | None = None) -> None:
    """Se contra el número de pasos, en escala logarítmica si cambia de orden de magnitud."""
    valores = np.array(list(Se.values()))
    ax.plot(list(Se), valores, color=ROJO, linewidth=1.8, marker="o", markersize=3.5)
    if minimo is not None:
        ax.axhline(minimo, color=GRIS, linestyle="--", linewidth=2)
    if valores.max() > 30 * valores.min() > 0:
        ax.set_yscale("log")
        ax.yaxis.set_minor_formatter(NullFormatter())
    else:
        ax.set_ylim(0, estilo.limites([0, valores.max()], 0.1)[1])
    rotular(ax, paso, "Se")


def _lista(nombre: str, valores: np.ndarray) -> Frase:
    return fila(*(igual(letra(nombre, j), v, 6) for j, v in enumerate(valores)), entre=",  ")
