"""Deslizadores sobre el grado del polinomio: qué gana el ajuste y qué pierde la predicción."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, vector
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.resumen import R2, SYX
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import AZUL, ROJO, VERDE, curva, puntos, rotular, trazos

GRADO_MAXIMO = 15


def explorar_grado(x: ArrayLike, y: ArrayLike) -> Deslizador:
    """Cambia el grado y mira la curva, los residuos, la ecuación, r² y s_y/x.

    Llega al grado que pasa por todos los puntos, o al 15 si los datos dan para más.
    """
    vector(x, "x")
    recta = ajustar(x, y)
    x, y = recta.x, recta.y
    ajustes, aviso = _por_grado(x, y)
    t, pocos = estilo.malla(x), len(x) <= estilo.MUCHOS
    mayor = max(np.abs(a.residuos).max() for a in ajustes.values())
    if mayor <= 1e-13 * np.abs(y).max():  # Solo hay ruido de redondeo: que se vea como un cero.
        mayor = np.ptp(estilo.limites(y))

    def fondo(figura: Figure) -> None:
        ax, residuos = figura.subplots(1, 2, width_ratios=[3, 2], sharex=True)
        puntos(ax, x, y)
        ax.set(xlim=estilo.limites(x), ylim=_alturas(y, [a(t) for a in ajustes.values()]))
        residuos.axhline(0, color=ROJO, linewidth=1.6)
        residuos.set_ylim(-1.12 * mayor, 1.12 * mayor)
        rotular(ax, recta.nombres_x[0], recta.nombre_y)
        rotular(residuos, recta.nombres_x[0], "Residuo")

    def cuadro(figura: Figure, grado: int) -> Pie:
        ax, residuos = figura.axes
        ajuste = ajustes[grado]
        curva(ax, t, ajuste(t))
        if pocos:
            trazos(ax, x, y, ajuste.ajustados)
            trazos(residuos, x, 0, ajuste.residuos)
            puntos(ax, x, y)  # Otra vez, para que la curva no los tape.
        filas = estilo.visibles(x, ajuste.residuos)
        puntos(residuos, x[filas], ajuste.residuos[filas])
        titular = fila(f"Grado {grado}", igual(R2, ajuste.r2, decimales=6), igual(SYX, ajuste.syx))
        return [titular, ajuste.expresion, aviso if grado == len(ajustes) else ""]

    return Deslizador(fondo, cuadro, control("Grado", range(1, len(ajustes) + 1), 1))


def explorar_validacion(x: ArrayLike, y: ArrayLike) -> Deslizador:
    """Ajusta con dos tercios de los puntos y mide el error en el otro tercio, grado a grado.

    En orden de x, son de prueba los puntos 1, 4, 7…, pero nunca el último: así no se extrapola.
    """
    vector(x, "x")
    recta = ajustar(x, y)
    x, y = recta.x, recta.y
    if len(np.unique(x)) < 4:
        raise ErrorDeDatos("Para apartar puntos de prueba, x necesita 4 valores distintos o más.")
    prueba = np.full(len(x), False)
    prueba[np.argsort(x, kind="stable")[1:-1:3]] = True
    ajustes, aviso = _por_grado(x[~prueba], y[~prueba])
    propio = {k: np.sqrt(np.mean(a.residuos**2)) for k, a in ajustes.items()}
    ajeno = {k: np.sqrt(np.mean((y[prueba] - a(x[prueba])) ** 2)) for k, a in ajustes.items()}
    t, grados = estilo.malla(x), range(1, len(ajustes) + 1)
    series = [("Entrenamiento", ~prueba, propio, AZUL, "o"), ("Prueba", prueba, ajeno, VERDE, "^")]
    tope = 2.2 * max(propio[1], ajeno[1], 1e-9 * np.ptp(estilo.limites(y)))

    def fondo(figura: Figure) -> None:
        ax, errores = figura.subplots(1, 2, width_ratios=[3, 2])
        for nombre, filas, error, color, marca in series:
            puntos(ax, x[filas], y[filas], color=color, marker=marca)
            errores.plot(grados, list(error.values()), color=color, marker=marca, label=nombre)
        ax.set(xlim=estilo.limites(x), ylim=estilo.limites(y, 0.25))
        rotular(ax, recta.nombres_x[0], recta.nombre_y)
        rotular(errores, "Grado", "Error típico (RMS)")
        errores.set(ylim=(0, tope), xticks=grados[:: 1 + len(grados) // 9])
        estilo.leyenda(figura)

    def cuadro(figura: Figure, grado: int) -> Pie:
        ax, errores = figura.axes
        ajuste = ajustes[grado]
        curva(ax, t, ajuste(t))
        if len(x) <= estilo.MUCHOS:
            trazos(ax, x[prueba], y[prueba], ajuste(x[prueba]), color=VERDE)
        estilo.cursor(errores, grado, propio[grado], ajeno[grado])
        return [
            fila(
                f"Grado {grado}",
                Frase("error de entrenamiento = ", Valor(propio[grado], 4)),
                Frase("error de prueba = ", Valor(ajeno[grado], 4)),
            ),
            f"La curva se ajusta a {np.sum(~prueba)} puntos y se juzga con los otros "
            f"{np.sum(prueba)}, que no ha visto.",
            aviso if grado == grados[-1] else "",
        ]

    return Deslizador(fondo, cuadro, control("Grado", grados, 1))


def _alturas(y: Reales, curvas: list[Reales]) -> tuple[float, float]:
    """Un eje en que caben las ondas de los primeros grados, si no aplastan los datos."""
    bajo, alto = estilo.limites(y, 1)
    moderadas = [c for c in curvas[:5] if bajo < c.min() and c.max() < alto]
    return estilo.limites(np.hstack([estilo.limites(y, 0.15), *moderadas]), 0.03)


def _por_grado(x: Reales, y: Reales) -> tuple[dict[int, Ajuste], str]:
    """Un ajuste por grado y, si los datos obligan a parar antes, un aviso que lo dice."""
    ajustes = {1: ajustar(x, y)}
    for grado in range(2, min(len(np.unique(x)) - 1, GRADO_MAXIMO) + 1):
        try:
            ajustes[grado] = ajustar(x, y, grado)
        except ErrorDeDatos:
            return ajustes, f"El grado {grado} ya no se puede ajustar: hay x demasiado juntas."
    return ajustes, ""
