"""Las dos figuras del informe: los datos con su curva, y los residuos."""

import io
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter
from PIL import Image

from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.vista.estilo import LETRA_MENOR, rotulo
from minicuadrados.vista.graficas import graficar, graficar_residuos, poner_leyenda
from minicuadrados.vista.informe.documento import Serie
from minicuadrados.vista.series import Pluma

PUNTOS_POR_PULGADA = 220
_ANCHO = 6.2  # Pulgadas: así la letra se lee en papel y en un teléfono.
_CIFRA, _RENGLON = 0.65 * LETRA_MENOR / 72, 1.25 * LETRA_MENOR / 72  # Lo que ocupan, en pulgadas.
_CIFRAS_POR_EJE = 42  # Las que caben, una tras otra, bajo el eje horizontal.


class Lamina(NamedTuple):
    figura: Figure
    png: bytes


def dibujar(series: Sequence[Serie], coma: bool) -> tuple[Lamina, Lamina]:
    ajustes = {serie.nombre: serie.ajuste for serie in series}
    ax = graficar(ajustes, _ejes(3.7), bandas=True)
    for i, serie in enumerate(series):
        if serie.apartados:
            x, y = serie.apartados
            cerca = _cerca(x, serie.ajuste.x) & _cerca(y, serie.ajuste.y)
            Pluma.de(i, serie.nombre).huecos(ax, x[cerca], y[cerca], "Fuera del ajuste")
            poner_leyenda(ax, list(ajustes.values()))
    residuos = graficar_residuos(ajustes, _ejes(2.7))
    unidades = ", ".join(dict.fromkeys(magnitud_y_unidad(a.nombre_y)[1] for a in ajustes.values()))
    residuos.set_ylabel(rotulo(f"Residuo ({unidades})" if unidades else "Residuo", 22))
    return _lamina(ax, coma), _lamina(residuos, coma)


def _cerca(v: np.ndarray, ajustados: np.ndarray) -> np.ndarray:
    """Un −999 aplastaría a los demás puntos: no se dibuja, pero queda en la tabla."""
    return abs(v - ajustados.mean()) <= 2 * np.ptp(ajustados)


class _ConComa(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", ",")

    def get_offset(self) -> str:
        return super().get_offset().replace(".", ",")


def _ejes(alto: float) -> Axes:
    figura = Figure((_ANCHO, alto), PUNTOS_POR_PULGADA, facecolor="white")
    figura.set_layout_engine("none")  # Aunque `estilo()` haya pedido otro.
    return figura.add_subplot()


def _cifras(eje: Axis) -> int:
    """Cuántos signos tiene el número más largo del eje."""
    return max(map(len, eje.get_major_formatter().format_ticks(list(eje.get_majorticklocs()))))


def _acomodar(ax: Axes, alto: float) -> None:
    """Los márgenes salen de contar cifras y renglones: medirlos tardaría tanto como dibujar."""
    ax.locator_params("x", nbins=min(9, _CIFRAS_POR_EJE // (_cifras(ax.xaxis) + 1)))
    ax.locator_params("y", nbins=6)
    izquierda = _CIFRA * (_cifras(ax.yaxis) + 2) + _RENGLON * (ax.get_ylabel().count("\n") + 1)
    derecha = _CIFRA * (_cifras(ax.xaxis) + 1) / 2
    abajo = _RENGLON * (ax.get_xlabel().count("\n") + 2.7)
    ancho, arriba = _ANCHO - izquierda - derecha, 1.1 * _RENGLON  # Arriba cabe un «1e6».
    ax.set_position((izquierda / _ANCHO, abajo / alto, ancho / _ANCHO, 1 - (abajo + arriba) / alto))


def _lamina(ax: Axes, coma: bool) -> Lamina:
    assert isinstance(figura := ax.figure, Figure)
    with mpl.rc_context({"axes.formatter.offset_threshold": 7}):  # 2026.2, y no 0.2 + 2.026e3
        for eje in (ax.xaxis, ax.yaxis):
            eje.set_major_formatter(_ConComa() if coma else ScalarFormatter())
            eje.label.set_fontsize(LETRA_MENOR)
        _acomodar(ax, figura.get_figheight())
        (lienzo := FigureCanvasAgg(figura)).draw()
    imagen = Image.fromarray(np.asarray(lienzo.buffer_rgba())).convert("RGB")
    imagen.save(png := io.BytesIO(), "png", compress_type=zlib.Z_RLE, dpi=(figura.dpi, figura.dpi))
    return Lamina(figura, png.getvalue())
