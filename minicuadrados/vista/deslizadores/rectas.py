"""Deslizadores sobre la recta: buscarla a mano, arrastrarla con un punto y verla como sombra."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, vector
from minicuadrados.ajuste.resumen import R2, SE
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.formulas import Ecuacion, letra, resta, suma
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import AZUL, GRIS, NARANJA, ROJO, VERDE, curva, puntos, trazos


def explorar_recta(x: ArrayLike, y: ArrayLike) -> Deslizador:
    """Mueve a₀ y a₁ a mano: Se es el área total de los cuadrados de los residuos."""
    vector(x, "x")
    mejor = ajustar(x, y)
    x, y = mejor.x, mejor.y
    # Con x lejos de cero (años), tocar a₁ sacaría la recta de la gráfica: se gira sobre un x₀.
    lejos = np.abs(x).min() > np.ptp(x)
    x0 = min(_redondos(x.min(), x.max(), 4), key=lambda v: abs(v - x.mean())) if lejos else 0.0
    alto, optima = np.ptp(estilo.limites(y)), mejor(np.array([x0]))[0]
    empinada = 1.5 * max(alto / np.ptp(x), abs(mejor.coeficientes[1]))
    ordenadas = _redondos(min(y.min(), optima) - alto / 3, max(y.max(), optima) + alto / 3, 250)
    pendientes = _redondos(-empinada, empinada, 300)
    tope = 1.3 * (mejor.St or alto**2)
    filas = slice(None, None, 1 + len(x) // 101)  # Más de cien cuadrados serían una mancha.
    nota = f" Se dibuja un cuadrado de cada {filas.step}." if filas.step > 1 else ""

    def fondo(figura: Figure) -> None:
        ax, barra = figura.subplots(1, 2, width_ratios=[9, 1])
        puntos(ax, x, y)
        ax.set(xlim=estilo.limites(x, 0.15), ylim=estilo.limites(y, 0.2))
        estilo.rotular(ax, mejor.nombres_x[0], mejor.nombre_y)
        estilo.rotular(barra, "", "Se, área de los cuadrados")
        barra.set(xlim=(-1, 1), ylim=(0, tope), xticks=[])
        barra.axhline(mejor.Se, color=VERDE, linewidth=2.4, linestyle="--", label="Mínimo")
        barra.legend(loc="upper center", bbox_to_anchor=(0.3, 0), **estilo.LEYENDA)

    def cuadro(figura: Figure, a0: float, a1: float) -> Pie:
        ax, barra = figura.axes
        e = y - (a0 + a1 * (x - x0))
        t = np.array(ax.get_xlim())
        # Cuánto mide en x lo que en pantalla es tan largo como una unidad de y.
        escala = (np.ptp(t) / ax.bbox.width) / (np.ptp(ax.get_ylim()) / ax.bbox.height)
        ancho = -np.copysign(escala, a1) * e[filas]  # Hacia el lado en que no cruza la recta.
        ax.add_artist(_rectangulos(x[filas], y[filas], ancho, -e[filas]))
        curva(ax, t, a0 + a1 * (t - x0))
        Se = np.sum(e**2)
        barra.add_artist(_rectangulos(*np.array([[-0.6], [0], [1.2], [min(Se, tope)]])))
        if Se > tope:
            barra.plot(0, 0.96 * tope, "^", color=ROJO, markersize=12)
        recta = Ecuacion(suma([(Valor(a0, 15), None), (Valor(a1, 15), resta(letra("x"), x0))]))
        menor = Frase("La menor ", SE, " posible es ", Valor(mejor.Se, 5), f".{nota}")
        return [fila(recta, igual(SE, Se)), menor]

    a0 = control(f"a₀ (altura en {x0:.15g})" if lejos else "a₀ (ordenada)", ordenadas, y.mean())
    return Deslizador(fondo, cuadro, a0, control("a₁ (pendiente)", pendientes, 0))


def explorar_punto(x: ArrayLike, y: ArrayLike) -> Deslizador:
    """Sube o baja un punto: la recta lo sigue mucho si está en un extremo, y poco en el centro."""
    vector(x, "x")
    original = ajustar(x, y)
    x, y = original.x, original.y
    alto = np.ptp(estilo.limites(y, 0.01))
    cambios = _redondos(-0.8 * alto, 0.8 * alto, 40)
    t = np.array(estilo.limites(x))

    def fondo(figura: Figure) -> None:
        ax = figura.subplots()
        puntos(ax, x, y, label="Datos")
        ax.plot([], [], "D", color=ROJO, markersize=9, label="Punto movido")
        curva(ax, t, original(t), color=GRIS, linestyle="--", linewidth=1.6, label="Recta original")
        curva(ax, [], [], label="Recta nueva")
        ax.set(xlim=t, ylim=estilo.limites([y.min() + cambios[0], y.max() + cambios[-1]], 0.03))
        estilo.rotular(ax, original.nombres_x[0], original.nombre_y)
        estilo.leyenda(figura)

    def cuadro(figura: Figure, cambio: float, i: int) -> Pie:
        (ax,) = figura.axes
        movida = y.copy()
        movida[i] += cambio
        nuevo = ajustar(x, movida)
        trazos(ax, x[i], y[i], movida[i], color=ROJO, linestyle=":", linewidth=1.6)
        puntos(ax, x[i], y[i], markerfacecolor="white", markeredgecolor=GRIS)
        puntos(ax, x[i], movida[i], color=ROJO, marker="D", markersize=11)
        curva(ax, t, nuevo(t))
        ahora, antes = (fila(a.expresion, igual(R2, a.r2, decimales=4)) for a in (nuevo, original))
        return [ahora, Frase("Sin mover el punto: ", antes)]

    cambio = control("Cambio en y", cambios, cambios[-1] / 2)
    return Deslizador(fondo, cuadro, cambio, control("Punto i", range(len(x)), int(x.argmax())))


def _redondos(bajo: float, alto: float, pasos: int) -> list[float]:
    """Números redondos y equidistantes que cubren el intervalo en `pasos` pasos a lo sumo."""
    valores = MaxNLocator(pasos, steps=[1, 2, 5, 10]).tick_values(bajo, alto)
    decimales = 1 - int(np.floor(np.log10(valores[1] - valores[0])))
    return sorted({round(float(v), decimales) + 0.0 for v in valores})


def _rectangulos(x: Reales, y: Reales, ancho: Reales, alto: Reales) -> PathPatch:
    """Rectángulos con una esquina en (x, y), reunidos en una sola figura."""
    esquinas = [[x, x + ancho, x + ancho, x], [y, y, y + alto, y + alto]]
    contorno = Path.make_compound_path_from_polys(np.transpose(esquinas))
    return PathPatch(contorno, facecolor=(NARANJA, 0.3), edgecolor=NARANJA, linewidth=1.2)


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
