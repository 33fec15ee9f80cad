"""Deslizadores sobre los métodos: cómo avanzan los iterativos y qué cifras pierden los directos."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import NullFormatter
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, pareja, vector
from minicuadrados.ajuste.resumen import SE
from minicuadrados.ajuste.rotulos import etiqueta
from minicuadrados.errores import NoConverge
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.formulas import Expresion, Simbolo, letra
from minicuadrados.formato.numeros import Valor
from minicuadrados.metodos.gauss_newton import gauss_newton
from minicuadrados.metodos.gauss_seidel import barrido_n
from minicuadrados.metodos.householder import householder
from minicuadrados.metodos.normales import ecuaciones_normales
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import AZUL, GRIS, ROJO, VERDE, curva, puntos, rotular

BARRIDOS = (*(m * 10**p for p in range(7) for m in (1, 2, 3, 5, 7)), 10**7)
DESPLAZAMIENTOS = (0, *(m * 10**p for p in range(5) for m in (1, 2, 5)), 10**5)
KAPPA_C = Simbolo("kappa(C)", "κ(C)", r"\kappa(C)")
KAPPA_B = Simbolo("kappa(C^T C)", "κ(CᵀC)", r"\kappa(C^T C)")
CUBICA = (5, -3, 2, -1)  # Con signos alternos, ningún coeficiente se anula al desplazarla.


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


def explorar_desplazamiento() -> Deslizador:
    """Aleja del cero los mismos 11 puntos y cuenta las cifras correctas de cada método.

    Los datos son enteros y están sobre una cúbica, así que la respuesta exacta se conoce.
    """
    u, cubica = np.arange(11.0), Polynomial(CUBICA)
    metodos = [
        ("Ecuaciones\nnormales", _por_normales, ROJO, "s"),
        ("QR de\nHouseholder", _por_qr, AZUL, "o"),
        ("mc.ajustar", lambda x, y: ajustar(x, y, 3).coeficientes, VERDE, "^"),
    ]
    cifras = {}
    for d in DESPLAZAMIENTOS:
        exactos = cubica(Polynomial([-d, 1])).coef  # Enteros de menos de 16 cifras: sin redondeo.
        cifras[d] = [_cifras(metodo, u + d, cubica(u), exactos) for _, metodo, _, _ in metodos]

    def fondo(figura: Figure) -> None:
        historia, barras = figura.subplots(1, 2, width_ratios=[4, 3], sharey=True)
        historia.set_xscale("symlog", linthresh=1, linscale=0.4)
        for j, (_, _, color, marca) in enumerate(metodos):
            historia.plot(list(cifras), [c[j] for c in cifras.values()], color=color, marker=marca)
        rotular(historia, "Desplazamiento de x", "Cifras correctas")
        rotular(barras, "", "")
        historia.set(xlim=(-0.4, 1.6e5), ylim=(-0.7, 17.8), yticks=range(0, 17, 4))
        barras.set(xlim=(-0.55, 2.55), xticks=range(3), xticklabels=[m[0] for m in metodos])
        barras.xaxis.grid(False)

    def cuadro(figura: Figure, d: int) -> Pie:
        historia, barras = figura.axes
        estilo.cursor(historia, d, *cifras[d])
        for j, ((_, _, color, marca), c) in enumerate(zip(metodos, cifras[d], strict=True)):
            barras.add_artist(Rectangle((j - 0.33, 0), 0.66, c, facecolor=color))
            barras.plot(j - 0.16, c + 0.85, color=color, marker=marca)
            barras.text(j - 0.05, c + 0.35, f"{c:.0f}", fontsize=estilo.LETRA, weight="bold")
        C = np.vander(u + d, 4, increasing=True)
        kappa = np.linalg.cond(C / np.linalg.norm(C, axis=0))
        return [
            fila(
                Expresion(f"x = {d}, {d + 1}, …, {d + 10}"),
                Expresion(KAPPA_C, " ≈ ", Valor(kappa, 1)),
                Expresion(KAPPA_B, " ≈ ", Valor(kappa**2, 1)),
            ),
            "Cifras del peor coeficiente de una cúbica exacta. Para κ, las columnas de C miden 1.",
        ]

    return Deslizador(fondo, cuadro, control("Desplazamiento", DESPLAZAMIENTOS, 100, ","))


def _por_normales(x: Reales, y: Reales) -> np.ndarray:
    return np.linalg.solve(*ecuaciones_normales(x, y, 3))


def _por_qr(x: Reales, y: Reales) -> np.ndarray:
    Q, R = householder(np.vander(x, 4, increasing=True))
    return np.linalg.solve(R, Q.T @ y)


def _cifras(metodo: Callable[..., Reales], x: Reales, y: Reales, exactos: np.ndarray) -> float:
    """Cifras correctas del peor coeficiente, de 0 a 16."""
    try:
        error = np.abs(metodo(x, y) / exactos - 1).max()
    except np.linalg.LinAlgError:  # El redondeo dejó la matriz singular.
        return 0.0
    return float(abs(np.log10(np.clip(error, 1e-16, 1))))
