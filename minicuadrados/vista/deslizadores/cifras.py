"""El deslizador de las cifras que conserva cada método cuando x se aleja del cero."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.polynomial import Polynomial

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.formato.formulas import Expresion, Simbolo
from minicuadrados.formato.numeros import Valor
from minicuadrados.metodos.householder import householder
from minicuadrados.metodos.normales import ecuaciones_normales
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila
from minicuadrados.vista.estilo import AZUL, ROJO, VERDE, rotular

DESPLAZAMIENTOS = (0, *(m * 10**p for p in range(5) for m in (1, 2, 5)), 10**5)
KAPPA_C = Simbolo("kappa(C)", "κ(C)", r"\kappa(C)")
KAPPA_B = Simbolo("kappa(C^T C)", "κ(CᵀC)", r"\kappa(C^T C)")
CUBICA = (5, -3, 2, -1)  # Con signos alternos, ningún coeficiente se anula al desplazarla.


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
