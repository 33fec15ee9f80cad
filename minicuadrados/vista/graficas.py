"""Gráficas de un ajuste: la curva, los residuos y el plano."""

from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.ticker import MaxNLocator

from minicuadrados.ajuste.ajustar import exigir_ajuste
from minicuadrados.ajuste.entradas import Reales, numeros
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista import estilo
from minicuadrados.vista.estilo import GRIS, NARANJA, ROJO, puntos, rotular, trazos
from minicuadrados.vista.series import (
    MAX_SERIES,
    Ajustes,
    Pluma,
    bautizar,
    con_nombres,
    predictores,
    rotulo_comun,
)

# Lo que `graficar` ya puso en unos ejes: sus series y sus trazos.
_DIBUJADO: WeakKeyDictionary[Axes, tuple[list[Any], WeakSet[Any]]] = WeakKeyDictionary()


def graficar(
    ajuste: Ajustes,
    ax: Axes | None = None,
    *,
    hasta: float | None = None,
    desde: float | None = None,
    bandas: bool = False,
    nombre: str = "",
    color: Any = None,
) -> Axes:
    """Dibuja los datos y el ajuste; con varios predictores, lo observado contra lo ajustado.

    `desde` y `hasta` prolongan la curva, que va a trazos donde extrapola. `bandas` añade los
    intervalos del 95 % para la media y, si el ajuste no lleva pesos, para un dato nuevo.
    Varias series van en un diccionario {nombre: ajuste}, o en varias llamadas con el mismo `ax`.
    """
    pares = con_nombres(ajuste)
    if len(pares) > 1 and (nombre or color is not None):
        raise ErrorDeDatos("`nombre` y `color` son de una serie: dibuja cada una en el mismo `ax`.")
    if color is not None and not is_color_like(color):
        raise ErrorDeDatos(f'matplotlib no conoce el color {color!r}. Prueba "green" o "#009E73".')
    nuevas = [(str(nombre) or n, a, color, _abscisas(a, desde, hasta), bandas) for n, a in pares]
    ax = _ejes(ax)
    series = _retirar(ax) + nuevas  # Al llegar otra, la primera cambia de color y de leyenda.
    ajenos, ajustes = set(ax.get_children()), [serie[1] for serie in series]
    if len(series) == 1 and _son_paralelas(ajustes[0]):
        _paralelas(ax, ajustes[0], bandas)
    else:
        nombres = bautizar([serie[:2] for serie in series])
        for i, (_, a, tinta, t, con_bandas) in enumerate(series):
            pluma = Pluma.de(i, nombres[i], tinta)
            pluma.datos(ax, a, a.ajustados if a.multiple else a.x, a.y, a.sigma, a.sigma_x)
            pluma.modelo(ax, a, t)
            if con_bandas:
                pluma.bandas(ax, a, t, None if a.multiple else t)
        vertical = rotulo_comun(a.nombre_y for a in ajustes)
        rotular(ax, _horizontal(ajustes), vertical + ", valor observado" * ajustes[0].multiple)
    _DIBUJADO[ax] = series, WeakSet(set(ax.get_children()) - ajenos)
    poner_leyenda(ax, ajustes)
    return ax


def _son_paralelas(ajuste: Ajuste) -> bool:
    """¿Tiene un predictor numérico y una categoría, con pocos niveles?"""
    cuantos = sorted(map(len, ajuste.niveles.niveles)) if ajuste.niveles else []
    return len(cuantos) == 2 and cuantos[0] == 0 and cuantos[1] <= MAX_SERIES


def _paralelas(ax: Axes, a: Ajuste, bandas: bool) -> None:
    """Una recta por nivel."""
    (numerico, _), (categoria, niveles) = sorted(zip(*a.niveles, strict=True), key=lambda p: p[1])
    j, textos = a.nombres_x.index(numerico), predictores(a)[categoria]
    for i, nivel in enumerate(niveles):
        pluma, filas = Pluma.de(i, nivel), textos == nivel
        t = estilo.malla(a.x[filas, j])
        T = np.tile(a.x[filas][0], (len(t), 1))
        T[:, j] = t
        pluma.datos(ax, a, a.x[:, j], a.y, a.sigma, None, filas)
        estilo.curva(ax, t, a(T), color=pluma.curva)
        if bandas:
            pluma.bandas(ax, a, T, t)
    rotular(ax, numerico, a.nombre_y)


def graficar_residuos(ajuste: Ajustes, ax: Axes | None = None) -> Axes:
    """Dibuja los residuos contra x; con varios predictores, contra el valor ajustado."""
    pares = con_nombres(ajuste)
    ax, ajustes = _ejes(ax), [a for _, a in pares]
    ax.axhline(0, color=ROJO if len(pares) == 1 else GRIS, linewidth=1.6)
    for i, (nombre, a) in enumerate(zip(bautizar(pares), ajustes, strict=True)):
        x, sigma = a.ajustados if a.multiple else a.x, a.sigma
        if a.sigma_x is not None:  # Cuenta como error de y, multiplicado por la pendiente.
            sigma = np.hypot(sigma, a.coeficientes[-1] * a.sigma_x)
        if len(x) <= estilo.MUCHOS and sigma is None:
            trazos(ax, x, 0, a.residuos)
        Pluma.de(i, nombre).datos(ax, a, x, a.residuos, sigma, None)
    # En un ajuste exacto solo queda ruido de redondeo: ampliado, parecería un patrón.
    if all(a.exacto and a.sigma is None and a.usados.all() for a in ajustes):
        ax.set_ylim(estilo.limites(np.ptp(ajustes[0].y) * np.array([-1, 1])))
    rotular(ax, _horizontal(ajustes), f"Residuo de {rotulo_comun(a.nombre_y for a in ajustes)}")
    if len(pares) > 1:
        poner_leyenda(ax, ajustes)
    return ax


def poner_leyenda(ax: Axes, ajustes: list[Ajuste]) -> None:
    """Buscarle el mejor hueco es lento con muchos puntos: entonces basta ver la pendiente."""
    a = ajustes[0]
    sube = a.multiple or a(a.x.max()) >= a(a.x.min())
    pocos = sum(len(a.y) for a in ajustes) <= 5000
    lugar = "best" if pocos else "upper left" if sube else "upper right"
    aspecto: dict[str, Any] = {"loc": lugar, "frameon": True, "edgecolor": "none"}
    ax.legend(**estilo.LEYENDA | aspecto)


def graficar_plano(ajuste: Ajuste, ax: Any = None) -> Any:
    """Dibuja en tres dimensiones los datos, sus residuos y el plano de dos predictores."""
    exigir_ajuste(ajuste)
    if not ajuste.multiple or ajuste.x.shape[1] != 2:
        raise ErrorDeDatos(
            f"Un plano necesita dos predictores y este ajuste tiene {len(ajuste.nombres_x)}. "
            "Usa graficar(ajuste)."
        )
    nuevos, ax = ax is None, _ejes(ax, "3d")
    if nuevos:
        ax.view_init(20, giro_de_frente(ajuste))
    if ax.name != "3d":
        raise ErrorDeDatos('`ax` es plano. Créalo con figura.add_subplot(projection="3d").')
    x1, x2 = np.meshgrid(*(np.linspace(*estilo.limites(c, 0.03), 7) for c in ajuste.x.T))
    # Cada altura se evalúa en su propio nodo (x1, x2): así la malla no puede quedar traspuesta.
    alturas = ajuste(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    ax.plot_surface(x1, x2, alturas, color=NARANJA, alpha=0.3, shade=False, edgecolor=ROJO, lw=0.6)

    filas = estilo.visibles(ajuste.ajustados, ajuste.residuos)
    x, y, ajustados = ajuste.x[filas], ajuste.y[filas], ajuste.ajustados[filas]
    if len(y) <= estilo.MUCHOS:
        extremos = np.ravel([y, ajustados, np.full_like(y, np.nan)], "F")
        ax.plot(*np.repeat(x, 3, axis=0).T, extremos, color=estilo.NEGRO, linewidth=1.4, zorder=4)
    puntos(ax, *x.T, y, zorder=5)
    nombres = (*ajuste.nombres_x, ajuste.nombre_y)
    for eje, nombre in zip((ax.xaxis, ax.yaxis, ax.zaxis), nombres, strict=True):
        eje.set_label_text(estilo.rotulo(nombre, 26), fontsize=estilo.LETRA)
        eje.set_pane_color("white")
        eje.labelpad = 8
        eje.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        eje.set_tick_params(labelsize=estilo.LETRA_MENOR, pad=1)
    ax.set_box_aspect((4, 4, 3), zoom=0.9)
    return ax


def giro_de_frente(ajuste: Ajuste) -> int:
    """El ángulo que mira el plano desde su esquina más baja, y no de canto."""
    *_, a1, a2 = ajuste.coeficientes
    return (120 if a1 > 0 else 60) * (-1 if a2 >= 0 else 1)


def _ejes(ax: object, proyeccion: str | None = None) -> Any:
    """Los que se dieron, o unos nuevos."""
    if ax is None:
        import matplotlib.pyplot as plt  # Tarda en cargar, y quien trae sus ejes no lo necesita.

        tamano = (6.5, 4.6) if proyeccion else estilo.TAMANO
        return plt.figure(figsize=tamano, layout="constrained").add_subplot(projection=proyeccion)
    if not isinstance(ax, Axes):
        raise ErrorDeDatos(
            f"`ax` debe ser unos ejes de matplotlib y llegó un {type(ax).__name__}. Si tienes "
            "varios, elige uno, como ax[0]; las demás opciones van con su nombre, como hasta=2060."
        )
    return ax


def _abscisas(ajuste: Ajuste, desde: float | None, hasta: float | None) -> Reales:
    """Dónde evaluar el modelo: sobre todos los datos y, si se pide, más allá."""
    pedidos = {n: v for n, v in (("desde", desde), ("hasta", hasta)) if v is not None}
    if ajuste.multiple:
        if pedidos:
            raise ErrorDeDatos("`desde` y `hasta` solo sirven con un predictor. Quítalos.")
        return ajuste.x[estilo.visibles(ajuste.ajustados, ajuste.residuos)]
    extremos = np.hstack([ajuste.x.min(), ajuste.x.max(), *map(numeros, pedidos.values(), pedidos)])
    return np.union1d(estilo.malla(ajuste.x[ajuste.usados]), estilo.malla(extremos))


def _retirar(ax: Axes) -> list[Any]:
    """Borra lo que `graficar` dibujó antes en estos ejes, y da sus series."""
    series, artistas = _DIBUJADO.get(ax, ([], WeakSet()))
    presentes = set(artistas) & set(ax.get_children())
    for artista in presentes:
        artista.remove()
    return series if presentes else []


def _horizontal(ajustes: list[Ajuste]) -> str:
    return rotulo_comun(
        f"{a.nombre_y}, valor ajustado" if a.multiple else a.nombres_x[0] for a in ajustes
    )
