"""Varios ajustes en una gráfica: cómo se llama cada uno y con qué se dibuja."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from minicuadrados.ajuste.ajustar import exigir_ajuste
from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista import estilo
from minicuadrados.vista.estilo import AZUL, COLORES, GRIS, NARANJA, ROJO, curva, trazos

Ajustes = Ajuste | Mapping[Any, Ajuste] | list[Ajuste] | tuple[Ajuste, ...]
_MARCAS = "os^Dv<>"  # Impresas en gris, las series se distinguen por su forma.
MAX_SERIES = len(COLORES)
_CASILLAS_FINAS = 350  # Hasta 20 000 puntos se dibujan todos; con más, uno por casilla.


def con_nombres(ajustes: Ajustes) -> list[tuple[str, Ajuste]]:
    """Un ajuste, una lista o un diccionario {nombre: ajuste}; "" es «sin nombre»."""
    if isinstance(ajustes, Mapping):
        pares = [(str(nombre), ajuste) for nombre, ajuste in ajustes.items()]
    else:
        pares = [("", a) for a in (ajustes if isinstance(ajustes, list | tuple) else [ajustes])]
    for _, ajuste in pares:
        exigir_ajuste(ajuste)
    if not 0 < len(pares) <= MAX_SERIES:
        raise ErrorDeDatos(f"Se muestran de 1 a {MAX_SERIES} series juntas, y hay {len(pares)}.")
    return pares


def bautizar(pares: list[tuple[str, Ajuste]]) -> list[str]:
    """Entre varias series, la que no trae nombre toma el de su y, o un número si se repite."""
    ys = [magnitud_y_unidad(ajuste.nombre_y)[0] for _, ajuste in pares]
    nombres = [
        nombre or ("" if len(ys) == 1 else y if ys.count(y) == 1 else f"Serie {i}")
        for i, ((nombre, _), y) in enumerate(zip(pares, ys, strict=True), 1)
    ]
    return [f"{n} ({i})" if nombres.count(n) > 1 else n for i, n in enumerate(nombres, 1)]


def rotulo_comun(nombres: Iterable[str]) -> str:
    """El rótulo de un eje compartido.

    >>> rotulo_comun(["Cobre (mm)", "Acero (mm)"]), rotulo_comun(["V (V)", "I (A)", "V (V)"])
    ('Cobre, Acero (mm)', 'V (V), I (A)')
    """
    distintos = list(dict.fromkeys(nombres))
    magnitudes, unidades = zip(*map(magnitud_y_unidad, distintos), strict=True)
    if len(distintos) > 1 and len(set(unidades)) == 1 and unidades[0]:
        return f"{', '.join(magnitudes)} ({unidades[0]})"
    return ", ".join(distintos)


def predictores(ajuste: Ajuste) -> dict[str, np.ndarray]:
    """Las columnas de x como se dieron: una categoría, con sus niveles y no con ceros y unos."""
    X, columnas = ajuste.x.reshape(len(ajuste.y), -1), {}
    for nombre, niveles in zip(
        *ajuste.niveles or (ajuste.nombres_x, [()] * X.shape[1]), strict=True
    ):
        suyas, X = np.hsplit(X, [max(len(niveles) - 1, 1)])
        cual = (suyas @ np.arange(1, len(niveles))).astype(int) if niveles else None
        columnas[nombre] = suyas[:, 0] if cual is None else np.array(niveles)[cual]
    return columnas


@dataclass(frozen=True)
class Pluma:
    """Una serie sola y anónima lleva puntos azules, curva roja y una leyenda que explica cada
    trazo. Las demás, un solo color y su nombre."""

    nombre: str = ""
    puntos: Any = AZUL
    curva: Any = ROJO
    marca: str = "o"

    @classmethod
    def de(cls, i: int, nombre: str, color: Any = None) -> "Pluma":
        if not nombre and color is None:
            return cls()
        color = COLORES[i % MAX_SERIES] if color is None else color
        return cls(nombre, color, color, _MARCAS[i % MAX_SERIES])

    def _etiqueta(self, trazo: str) -> str:
        return "" if self.nombre else trazo

    def datos(
        self, ax: Axes, a: Ajuste, x: Reales, y: Reales, sigma: Any, sigma_x: Any, filas: Any = True
    ) -> None:
        """Los puntos de esas filas, con sus barras de error, y su renglón de la leyenda."""
        etiqueta = self._etiqueta("Datos" if sigma is None else "Datos ± σ")
        aspecto = {"color": self.puntos, "marker": self.marca, "label": etiqueta}
        if sigma is not None and len(x) <= estilo.MUCHOS:
            aspecto["markersize"] = 6  # Para no tapar las barras.
        i, sin_peso = np.flatnonzero(a.usados & filas), ~a.usados & filas
        i = i[estilo.visibles(x[i], y[i], _CASILLAS_FINAS)]
        estilo.puntos(ax, x[i], y[i], rasterized=len(i) > 5000, **aspecto)
        self.huecos(ax, x[sin_peso], y[sin_peso], "Con peso cero")
        i, barra = i[estilo.visibles(x[i], y[i])], {"color": self.puntos, "markersize": 6}
        if sigma is not None:
            trazos(ax, x[i], y[i] - sigma[i], y[i] + sigma[i], marker="_", **barra)
        if sigma_x is not None:
            izquierda, derecha = x[i] - sigma_x[i], x[i] + sigma_x[i]
            trazos(ax, y[i], izquierda, derecha, vertical=False, marker="|", **barra)
        if self.nombre:  # El espacio evita que matplotlib oculte un nombre como «_a».
            nombre = " " * self.nombre.startswith("_") + estilo.rotulo(self.nombre, 30)
            ax.plot([], [], color=self.curva, marker=self.marca, linewidth=2, label=nombre)

    def huecos(self, ax: Axes, x: Reales, y: Reales, etiqueta: str) -> None:
        """Puntos que no cuentan en el ajuste."""
        if len(x):
            borde = {"markeredgecolor": self.puntos if self.nombre else GRIS, "markeredgewidth": 1}
            aspecto = borde | {"marker": self.marca, "label": _una_vez(ax, etiqueta)}
            estilo.puntos(ax, x, y, markerfacecolor="none", **aspecto)

    def modelo(self, ax: Axes, ajuste: Ajuste, t: Reales) -> None:
        """La curva: continua entre los datos; a trazos y sobre gris donde extrapola."""
        if ajuste.multiple:
            v, etiqueta = estilo.limites(ajuste.ajustados, 0.03), "Observado = ajustado"
            return curva(ax, v, v, color=self.curva, label=self._etiqueta(etiqueta))
        y, dentro = ajuste(t), np.flatnonzero(~ajuste.extrapola(t))
        curva(ax, t[dentro], y[dentro], color=self.curva, label=self._etiqueta("Ajuste"))
        for tramo in (slice(dentro[0] + 1), slice(dentro[-1], None)):
            if len(t[tramo]) > 1:
                etiqueta = _una_vez(ax, "Extrapolación")
                curva(ax, t[tramo], y[tramo], color=self.curva, ls=(0, (2.5, 1.5)), label=etiqueta)
                ax.axvspan(t[tramo][0], t[tramo][-1], color=GRIS, alpha=0.1, linewidth=0)

    def bandas(self, ax: Axes, ajuste: Ajuste, T: Reales, t: Reales | None) -> None:
        """Los intervalos del 95 % en los puntos T, sobre las abscisas t si las hay."""
        if not ajuste.gl and ajuste.sigma is None:
            return  # No hay dispersión que medir.
        bandas: list[Any] = [("media", "Media (95 %)", self.curva, 1.7, 0.3)]
        # Con pesos faltaría el del dato nuevo, y con varias series las bandas se taparían.
        if ajuste.pesos is None and ajuste.sigma is None and not self.nombre:
            bandas.append(("prediccion", "Dato nuevo (95 %)", NARANJA, 1.6, 0.18))
        for tipo, nombre, color, capa, opacidad in bandas:
            extremos = ajuste.intervalo(T, tipo)
            aspecto = {"color": color, "zorder": capa, "label": self._etiqueta(nombre)}
            if t is None:  # Cada fila tiene su intervalo, y no forman una banda continua.
                trazos(ax, ajuste(T), *extremos, linewidth=5, alpha=1.5 * opacidad, **aspecto)
            else:
                ax.fill_between(t, *extremos, linewidth=0, alpha=opacidad, **aspecto)


def _una_vez(ax: Axes, etiqueta: str) -> str:
    return "" if etiqueta in ax.get_legend_handles_labels()[1] else etiqueta
