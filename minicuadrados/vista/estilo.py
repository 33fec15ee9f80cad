"""El aspecto común de las gráficas: colores, letra, rótulos y trazos."""

import textwrap
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from numpy.typing import ArrayLike, NDArray

from minicuadrados.ajuste.entradas import Reales

# Paleta de Okabe e Ito, que se distingue con daltonismo.
COLORES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
AZUL, ROJO, VERDE, ROSA, NARANJA, CELESTE, NEGRO = COLORES
GRIS, REJILLA = "#666666", "#E6E6E6"
LETRA, LETRA_MENOR = 13, 11.5
TAMANO = (7.5, 3.8)
MUCHOS = 400  # Con más puntos se dibujan pequeños y sin el trazo de cada residuo.
LEYENDA: dict[str, Any] = {
    "fontsize": LETRA_MENOR,
    "frameon": False,
    "handlelength": 1.6,
    "handletextpad": 0.5,
    "columnspacing": 1.2,
}


def estilo() -> None:
    """Da a tus gráficas el aspecto del curso: letra de proyector y colores para daltónicos."""
    mpl.rc("figure", figsize=TAMANO, dpi=100)
    mpl.rc("figure.constrained_layout", use=True)
    mpl.rc("font", size=LETRA)
    mpl.rc("axes", prop_cycle=cycler(color=COLORES), titlesize=LETRA, grid=True, axisbelow=True)
    mpl.rc("axes.spines", top=False, right=False)
    mpl.rc("grid", color=REJILLA)
    mpl.rc("lines", linewidth=2.2)
    mpl.rc("xtick", labelsize=LETRA_MENOR)
    mpl.rc("ytick", labelsize=LETRA_MENOR)
    mpl.rc("legend", fontsize=LETRA_MENOR, edgecolor=REJILLA)


def rotulo(texto: str, ancho: int) -> str:
    r"""Un texto del usuario, en tres renglones a lo sumo y sin que matplotlib vea una fórmula.

    >>> print(rotulo("de $5 a $10", 40))
    de \$5 a \$10
    """
    return textwrap.fill(texto, ancho, max_lines=3, placeholder="…").replace("$", r"\$")


def rotular(ax: Axes, horizontal: str, vertical: str) -> None:
    """Pone a los ejes sus nombres, como texto literal, y el aspecto del curso."""
    ax.set_xlabel(rotulo(horizontal, 42), fontsize=LETRA)
    ax.set_ylabel(rotulo(vertical, 30), fontsize=LETRA)
    ax.tick_params(labelsize=LETRA_MENOR)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(True, color=REJILLA)
    ax.set_axisbelow(True)
    for eje in (ax.xaxis, ax.yaxis):
        if eje.get_scale() == "linear":
            eje.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        # Un mes en años decimales se lee 2026.18, y no 0.18 con «+2.026e3» en una esquina.
        formato, vista = eje.get_major_formatter(), eje.get_view_interval()
        pocas_cifras = np.abs(vista).max() < 1e6 * min(np.ptp(vista), 1)
        if pocas_cifras and isinstance(formato, ScalarFormatter):
            formato.set_useOffset(False)


def leyenda(figura: Figure) -> None:
    """Una leyenda en un renglón sobre la figura, donde ninguna curva puede taparla."""
    figura.legend(loc="outside upper center", ncols=6, borderpad=0, **LEYENDA)


def limites(valores: ArrayLike, margen: float = 0.06) -> tuple[float, float]:
    """Extremos de un eje que abarca los valores con holgura, aunque todos sean iguales."""
    bajo, alto = float(np.min(valores)), float(np.max(valores))
    holgura = margen * (alto - bajo or abs(alto) or 1.0)
    return bajo - holgura, alto + holgura


def malla(x: Reales) -> Reales:
    """Abscisas para trazar una curva suave que no se salte los datos, si son pocos."""
    t = np.linspace(x.min(), x.max(), 400)
    return np.union1d(t, x) if len(x) <= MUCHOS else t


def visibles(x: Reales, y: Reales, casillas: int = 140) -> NDArray[np.intp]:
    """Qué puntos vale la pena dibujar: si son miles, uno por casilla de una cuadrícula fina.

    Los demás quedarían tapados, pues una casilla mide menos que un punto: la nube conserva su
    forma y todos sus atípicos.
    """
    if len(x) <= casillas**2 // 6:
        return np.arange(len(x))
    i, j = (((v - v.min()) / (np.ptp(v) or 1) * (casillas - 1)).astype(int) for v in (x, y))
    ocupante = np.full((casillas, casillas), -1)
    ocupante[i, j] = np.arange(len(x))
    return ocupante[ocupante >= 0]


def puntos(ax: Axes, *coordenadas: ArrayLike, **aspecto: Any) -> None:
    """Dibuja puntos sueltos, más pequeños cuantos más son."""
    n = np.size(coordenadas[0])
    base: dict[str, Any] = {"linestyle": "", "marker": "o", "color": AZUL}
    if n <= MUCHOS:
        base |= {"markersize": 8 if n <= 60 else 5.5, "markeredgecolor": "white", "zorder": 3}
    else:
        base |= {"markersize": 2.2, "markeredgewidth": 0, "alpha": 0.7, "zorder": 1.55}
    ax.plot(*coordenadas, **(base | aspecto))


def curva(ax: Axes, x: ArrayLike, y: ArrayLike, **aspecto: Any) -> None:
    """Traza la curva de un modelo."""
    ax.plot(x, y, **{"color": ROJO, "linewidth": 2.4, **aspecto})


def trazos(
    ax: Axes,
    x: ArrayLike,
    desde: ArrayLike,
    hasta: ArrayLike,
    vertical: bool = True,
    **aspecto: Any,
) -> None:
    """Traza segmentos paralelos, todos en una sola línea cortada con NaN, que es lo rápido."""
    x, desde, hasta, corte = np.broadcast_arrays(x, desde, hasta, np.nan)
    coordenadas = np.ravel([x, x, corte], "F"), np.ravel([desde, hasta, corte], "F")
    base: dict[str, Any] = {"color": GRIS, "linewidth": 1.2, "zorder": 1.9}
    ax.plot(*coordenadas[:: 1 if vertical else -1], solid_capstyle="butt", **(base | aspecto))


def cursor(ax: Axes, x: float, *alturas: float) -> None:
    """Señala con una vertical dónde está el deslizador, y con anillos los valores que le tocan."""
    trazos(ax, x, *ax.get_ylim(), linewidth=1.4)
    anillo = {"markerfacecolor": "none", "markeredgecolor": NEGRO, "markeredgewidth": 2}
    puntos(ax, [x] * len(alturas), alturas, markersize=13, **anillo)
