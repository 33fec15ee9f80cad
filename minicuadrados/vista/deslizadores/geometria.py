"""El ajuste visto de dos maneras: como recta entre puntos y como sombra de una flecha."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.resumen import SE
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import AZUL, GRIS, ROJO, VERDE


def explorar_proyeccion() -> Deslizador:
    """Ajusta y = a·x a los datos (2, 3) y (1, 4): Se es mínima cuando el residuo forma 90°."""
    x, y, origen = np.array([2.0, 1.0]), np.array([3.0, 4.0]), np.zeros(2)

    def fondo(figura: Figure) -> None:
        nube, flechas = figura.subplots(1, 2)
        estilo.puntos(nube, x, y)
        estilo.rotular(nube, "x", "y")
        nube.set(xlim=(0, 2.4), ylim=(0, 6.4), title="Cada dato, un punto")
        flechas.axline((0, 0), (2, 1), color=GRIS, linewidth=1.2, linestyle="--")
        _flecha(flechas, origen, y, AZUL, "y", (-0.5, 0.2))
        estilo.rotular(flechas, "Primer dato", "Segundo dato")
        flechas.set(xlim=(-0.4, 6.6), ylim=(-0.6, 4.8), aspect="equal", title="Cada dato, un eje")

    def cuadro(figura: Figure, a: float) -> Pie:
        nube, flechas = figura.axes
        e = y - a * x
        estilo.curva(nube, [0, 2.4], [0, 2.4 * a])
        estilo.trazos(nube, x, a * x, y, color=VERDE, linewidth=2.4)
        _flecha(flechas, origen, a * x, ROJO, "ŷ", (0.1, -0.6))
        _flecha(flechas, a * x, y, VERDE, "e", (0.3, 0.1))
        angulo = np.degrees(np.arccos(x @ e / (np.linalg.norm(x) * np.linalg.norm(e))))
        return [
            fila(igual(SE, e @ e, decimales=2), f"Ángulo con la línea de trazos: {angulo:.0f}°"),
            "ŷ = ({}, {}),  e = ({}, {})".format(*(Valor(v, decimales=1) for v in [*a * x, *e])),
        ]

    pendientes = [decimas / 10 for decimas in range(4, 31)]
    return Deslizador(fondo, cuadro, control("a (pendiente)", pendientes, 1, ".1f"))


def _flecha(
    ax: Axes, desde: Reales, hasta: Reales, color: str, nombre: str, margen: tuple[float, float]
) -> None:
    """Una flecha con su nombre, separado de su punto medio por `margen`."""
    punta: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 18, "shrinkA": 0, "shrinkB": 0}
    ax.add_artist(FancyArrowPatch(tuple(desde), tuple(hasta), color=color, lw=2.4, **punta))
    horizontal, vertical = (desde + hasta) / 2 + margen
    ax.text(horizontal, vertical, nombre, color=color, fontsize=estilo.LETRA + 3, style="italic")
