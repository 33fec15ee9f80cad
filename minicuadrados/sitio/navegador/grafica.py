"""La gráfica en SVG, porque en el navegador no hay matplotlib. Los colores los pone la página."""

import html
import math
from collections.abc import Callable, Iterable

import numpy as np

from minicuadrados.ajuste.entradas import Reales

_MAX_RESIDUOS = 100  # más serían una mancha
# El marco de los datos va de (0, 0) a (348, 256), y recorta lo que se sale; alrededor, los rótulos.
_ANCHO, _ALTO = 348, 256
_DIBUJO = """<svg class="grafica" viewBox="-72 -12 440 320" role="img"
aria-label="{y} contra {x}: {n} puntos y el modelo ajustado.">
<svg width="348" height="256">{trazos}</svg><rect width="348" height="256" class="marco"/>{marcas}
<text x="174" y="300">{x}</text><text x="-128" y="-58" transform="rotate(-90)">{y}</text></svg>"""


def dispersion(x: Reales, y: Reales, modelo: Callable[[Reales], Reales], *rotulos: str) -> str:
    """Los puntos, la curva del modelo y los residuos que los separan."""
    t = np.linspace(x.min(), x.max(), 200)
    margen = np.ptp(y) / 2  # una curva que se dispara no debe aplastar los datos
    alturas = np.hstack([y, np.clip(modelo(t), y.min() - margen, y.max() + margen)])
    (u, marcas_x), (v, marcas_y) = _eje(x, 0, _ANCHO), _eje(alturas, _ALTO, 0)
    curva = _cada("{:.1f},{:.1f} ", u(t), np.clip(v(modelo(t)), -1e5, 1e5))
    residuos = ""
    if len(x) <= _MAX_RESIDUOS:
        residuos = _cada("M{:.1f} {:.1f}V{:.1f}", u(x), v(y), v(modelo(x)))
    rejilla = _cada("M{:.1f} 0V256", u(marcas_x)) + _cada("M0 {:.1f}H348", v(marcas_y))
    trazos = f'<path class="rejilla" d="{rejilla}"/><path class="residuo" d="{residuos}"/>'
    trazos += f'<polyline class="curva" points="{curva}"/>'
    trazos += _cada('<circle cx="{:.1f}" cy="{:.1f}" r="4"/>', u(x), v(y))
    marcas = _cada('<text x="{:.1f}" y="274">{}</text>', u(marcas_x), _cifras(marcas_x))
    marcas += _cada('<text class="y" x="-6" y="{:.1f}">{}</text>', v(marcas_y), _cifras(marcas_y))
    en_x, en_y = (html.escape(rotulo[:45]) for rotulo in rotulos)
    return _DIBUJO.format(x=en_x, y=en_y, n=len(x), trazos=trazos, marcas=marcas)


def _eje(valores: Reales, desde: float, hasta: float) -> tuple[Callable, Reales]:
    """La función que lleva un valor a su lugar en el dibujo, y unas pocas marcas redondas."""
    tamano = np.abs(valores).max()
    margen = 0.06 * np.ptp(valores) if np.ptp(valores) > 1e-13 * tamano else 0.1 * tamano or 1.0
    bajo, alto = valores.min() - margen, valores.max() + margen
    unidad = 10.0 ** math.floor(math.log10((alto - bajo) / 5))
    paso = next(m * unidad for m in (1, 2, 5, 10) if (alto - bajo) / (m * unidad) <= 6.5)
    marcas = paso * np.arange(math.ceil(bajo / paso), math.floor(alto / paso) + 1)
    return (lambda t: desde + (t - bajo) / (alto - bajo) * (hasta - desde)), marcas


def _cada(molde: str, *columnas: Iterable) -> str:
    return "".join(map(molde.format, *columnas))


def _cifras(marcas: Reales) -> list[str]:
    return [f"{marca:.14g}".replace("-", "−") for marca in marcas]
