"""La figura de un deslizador: el fondo se dibuja una vez, y cada cuadro, sobre una copia suya."""

from collections.abc import Callable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from minicuadrados.vista.estilo import LEYENDA

ANCHO_DEL_LIENZO = 840  # En píxeles de la página.
_DENSIDAD = 1.5  # Llena un proyector de 1280 píxeles; con 2, el navegador tarda más en pintar.
_ANCHO_DE_TELEFONO, _DENSIDAD_DE_TELEFONO, _ALTO_DE_PANEL, _ALTO_MINIMO = 400, 2, 250, 370


class Lienzo:
    """Con `angosto`, la misma figura para un teléfono: con sus paneles uno bajo otro."""

    def __init__(
        self, fondo: Callable[[Figure], None], cuadro: Callable[..., Any], alto: int, angosto: bool
    ) -> None:
        self.cuadro = cuadro
        densidad = _DENSIDAD_DE_TELEFONO if angosto else _DENSIDAD
        pulgadas = ANCHO_DEL_LIENZO / 100, alto / 100
        self.figura = Figure(pulgadas, dpi=100 * densidad, layout="constrained")
        self._agg = FigureCanvasAgg(self.figura)
        fondo(self.figura)
        if angosto:
            alto = max(_apilar(self.figura) * _ALTO_DE_PANEL, _ALTO_MINIMO)
            alto += _leyendas_arriba(self.figura)
            self.figura.set_size_inches(_ANCHO_DE_TELEFONO / 100, alto / 100)
        self._agg.draw()
        self._fondo = self._agg.copy_from_bbox(self.figura.bbox)
        self.figura.set_layout_engine("none")
        for ax in self.figura.axes:
            ax.set_autoscale_on(False)

    def _artistas(self) -> list[Artist]:
        return [artista for ax in self.figura.axes for artista in (ax, *ax.get_children())]

    def pintar(self, *valores: float) -> tuple[Image.Image, Any]:
        """El fondo con lo que añade `cuadro` y lo marcado como `animated`, y su texto."""
        fijos = set(self._artistas())
        try:
            texto = self.cuadro(self.figura, *valores)
            self._agg.restore_region(self._fondo)
            moviles = [a for a in self._artistas() if a not in fijos or a.get_animated()]
            for artista in sorted(moviles, key=lambda a: a.zorder):
                self.figura.draw_artist(artista)
        finally:
            for artista in set(self._artistas()) - fijos:
                artista.remove()
        pixeles: Any = self._agg.buffer_rgba()
        return Image.frombytes("RGB", pixeles.shape[1::-1], pixeles, "raw", "RGBX"), texto


def _apilar(figura: Figure) -> int:
    """Pone uno bajo otro los paneles que estaban en fila, y dice cuántos quedan así."""
    sitios = [ax.get_subplotspec() for ax in figura.axes]
    if len(sitios) < 2 or not sitios[0] or sitios[0].get_geometry()[:2] != (1, len(sitios)):
        return 1
    anchos: Any = sitios[0].get_gridspec().get_width_ratios()
    if min(anchos) < max(anchos) / 4:  # Una barra junto a la gráfica cabe donde está.
        return 1
    columna = figura.add_gridspec(len(sitios), 1, height_ratios=[a**0.5 for a in anchos])
    for fila, ax in enumerate(figura.axes):
        ax.set_subplotspec(columna[fila])
        ax.tick_params(labelleft=True)  # Aunque compartiera el eje con su vecino.
    return len(sitios)


def _leyendas_arriba(figura: Figure) -> int:
    """Rehace la leyenda de la figura en dos columnas, y dice cuántos píxeles necesita."""
    renglones = 0
    for leyenda in list(figura.legends):
        nombres = [texto.get_text() for texto in leyenda.get_texts()]
        marcas: Any = leyenda.legend_handles
        leyenda.remove()
        figura.legend(marcas, nombres, loc="outside upper center", ncols=2, **LEYENDA)
        renglones += (len(nombres) + 1) // 2
    return 24 * renglones
