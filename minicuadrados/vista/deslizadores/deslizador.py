"""El mecanismo que comparten todos los deslizadores.

Un deslizador son dos funciones de matplotlib corriente. `fondo(figura)` dibuja lo que no cambia.
`cuadro(figura, *valores)` añade lo que depende de los controles y devuelve el pie que lo acompaña.
Los cuadros viajan al navegador antes de que hagan falta, y ahí los cambia `visor.js`: así un
núcleo lejano, como el de Colab o el de Binder, no se nota.
"""

import asyncio
import base64
import functools
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.figure import Figure
from PIL import Image

from minicuadrados.vista.deslizadores.lienzo import ANCHO_DEL_LIENZO, Lienzo
from minicuadrados.vista.deslizadores.pie import Pie, debajo_de, en_html, en_texto

_MAX_CUADROS = 60  # De unos 90 kB. Con más, o con varios controles, solo se adelantan los vecinos.
_PAUSA = 0.04  # Segundos sin moverse tras los que se preparan los cuadros que siguen.
_VISTA = "application/vnd.jupyter.widget-view+json"


class Mando(NamedTuple):
    """Un control, como datos. `posicion` es el índice del valor que tiene ahora."""

    nombre: str
    valores: Sequence[float]
    formato: str
    posicion: int

    @property
    def etiquetas(self) -> list[str]:
        return [format(v, self.formato).replace(",", "\u202f") for v in self.valores]


class Fotograma(NamedTuple):
    """La gráfica en una posición de los controles, con su pie en HTML y en texto."""

    imagen: Image.Image
    html: str
    texto: str


def control(nombre: str, valores: Sequence[float], inicial: float, formato: str = ".15g") -> Mando:
    """Un control que recorre `valores` y empieza en el más cercano a `inicial`."""
    return Mando(nombre, valores, formato, int(np.abs(np.subtract(valores, inicial)).argmin()))


def _widget(mando: Mando) -> Any:
    v = mando.valores
    aspecto = {
        "description": mando.nombre,
        "value": v[mando.posicion],
        "disabled": len(v) == 1,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 320px", "max_width": "560px", "min_width": "0", "height": "auto"},
    }
    if isinstance(v, range):
        return widgets.IntSlider(min=v[0], max=v[-1], step=v.step, **aspecto)
    return widgets.SelectionSlider(options=list(zip(mando.etiquetas, v, strict=True)), **aspecto)


class Visor(anywidget.AnyWidget):
    """Muestra el cuadro que piden los controles: uno de los `adelantados` o, si no, el `actual`."""

    _esm = Path(__file__).with_name("visor.js")
    _css = Path(__file__).with_name("visor.css")
    controles: Any = traitlets.List().tag(sync=True)  # Los identificadores de sus widgets.
    actual = traitlets.Dict().tag(sync=True)
    adelantados: Any = traitlets.List().tag(sync=True)
    angosto = traitlets.Bool(False).tag(sync=True)  # Lo decide el navegador.


class Deslizador(widgets.VBox):
    """Controles, gráfica y pie. Sin núcleo queda de él una imagen fija."""

    _ipython_display_ = None  # El de ipywidgets 7 se adelantaría a `_repr_mimebundle_`.

    def __init__(
        self,
        fondo: Callable[[Figure], None],
        cuadro: Callable[..., Pie],
        *mandos: Mando,
        alto: int = 370,
    ) -> None:
        self.fondo, self.cuadro, self._mandos = fondo, cuadro, mandos
        self.controles = [_widget(mando) for mando in mandos]
        self._caben_todos = len(mandos) == 1 and len(mandos[0].valores) <= _MAX_CUADROS
        self._lienzo = functools.cache(functools.partial(Lienzo, fondo, cuadro, alto))
        self._para_el_visor = functools.lru_cache(_MAX_CUADROS)(self._codificar)
        self._adelanto: asyncio.TimerHandle | None = None
        self.figura = self._lienzo(False).figura
        self.visor = Visor(
            controles=[c.model_id for c in self.controles],
            actual=self._para_el_visor(self._posiciones(), False),
        )
        fila = widgets.HBox(self.controles, layout={"flex_flow": "row wrap"})
        super().__init__([fila, self.visor], layout={"max_width": f"{ANCHO_DEL_LIENZO}px"})
        self.add_class("mc-deslizador")
        self.visor.observe(self._al_cambiar_el_ancho, "angosto")
        for c in self.controles:
            c.observe(self._al_mover, "value")

    @property
    def mandos(self) -> list[Mando]:
        pares = zip(self._mandos, self.controles, strict=True)
        return [mando._replace(posicion=mando.valores.index(c.value)) for mando, c in pares]

    def _posiciones(self) -> tuple[int, ...]:
        return tuple(mando.posicion for mando in self.mandos)

    def fotograma(self, *posiciones: int, angosto: bool = False) -> Fotograma:
        """Lo que se ve con cada control en esa posición (0, 1, 2…); sin ellas, lo de ahora."""
        pares = zip(self._mandos, posiciones or self._posiciones(), strict=True)
        imagen, pie = self._lienzo(angosto).pintar(*(mando.valores[i] for mando, i in pares))
        return Fotograma(imagen, en_html(pie), en_texto(pie))

    def _codificar(self, posiciones: tuple[int, ...], angosto: bool) -> dict[str, Any]:
        imagen, html, texto = self.fotograma(*posiciones, angosto=angosto)
        jpeg = _base64(imagen, "jpeg", quality=85)  # Varias veces más rápido que PNG.
        medidas = {"ancho": imagen.width, "alto": imagen.height, "angosto": angosto}
        return {"posiciones": posiciones, "jpeg": jpeg, "html": html, "texto": texto, **medidas}

    def _mostrar(self) -> None:
        try:
            self.visor.actual = self._para_el_visor(self._posiciones(), self.visor.angosto)
        except Exception as error:  # Jupyter lo mandaría a un registro que nadie mira.
            aviso = en_html(["⚠ No se pudo actualizar la gráfica", repr(error)])
            fallo = {"posiciones": self._posiciones(), "html": aviso}
            self.visor.actual = self.visor.actual | fallo
            raise

    def _al_cambiar_el_ancho(self, cambio: Any) -> None:
        for c in self.controles:  # En un teléfono, el nombre va encima del carril.
            c.layout.flex_flow = "row wrap" if cambio.new else "row"
            c.style.description_width = "100%" if cambio.new else "initial"
        self._mostrar()
        self._adelantar(self.controles)

    def _al_mover(self, cambio: Any) -> None:
        # Se responde aquí mismo, sin hilos: mientras tanto el navegador solo guarda el último
        # movimiento, y por eso no se forma una cola.
        if self._adelanto:
            self._adelanto.cancel()
        if self._caben_todos and len(self.visor.adelantados) == len(self._mandos[0].valores):
            return  # El navegador ya los tiene.
        self._mostrar()
        siguientes = (1, 2) if cambio.new > cambio.old else (-1, -2)
        with suppress(RuntimeError):  # Fuera de Jupyter no hay espera que aprovechar.
            bucle = asyncio.get_running_loop()
            self._adelanto = bucle.call_later(_PAUSA, self._adelantar, [cambio.owner], siguientes)

    def _adelantar(self, controles: list[Any], pasos: Sequence[int] = (-1, 1)) -> None:
        """Manda todos los cuadros o, si no caben, los que están a esos pasos de esos controles."""
        aqui, cuadros = self._posiciones(), []
        for j in map(self.controles.index, controles):
            todas = range(len(self._mandos[j].valores))
            vecinas = [aqui[j] + paso for paso in pasos if aqui[j] + paso in todas]
            for i in todas if self._caben_todos else vecinas:
                posiciones = (*aqui[:j], i, *aqui[j + 1 :])
                with suppress(Exception):  # Si un cuadro falla, se avisará al llegar a él.
                    cuadros.append(self._para_el_visor(posiciones, self.visor.angosto))
        self.visor.adelantados = cuadros

    def __repr__(self) -> str:
        return "Imagen fija. Para moverla, ejecuta el cuaderno desde el principio."

    def _repr_mimebundle_(self, **opciones: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """El widget y, para quien lee el cuaderno sin ejecutarlo, una imagen fija."""
        self._adelantar(self.controles)
        imagen, _, texto = self.fotograma()
        png = _base64(debajo_de(imagen, f"{texto}\n{self!r}"), "png")
        datos, metadatos = self.visor._repr_mimebundle_() or ({}, {})  # Con lo que pide Colab.
        vista = datos[_VISTA] | {"model_id": self.model_id}
        datos = {"text/plain": repr(self), "image/png": png, _VISTA: vista}
        return datos, metadatos | {"image/png": {"width": ANCHO_DEL_LIENZO}}


def _base64(imagen: Image.Image, formato: str, **opciones: Any) -> str:
    """Como texto, la imagen sobrevive allí donde un widget se guarda en JSON, como en Colab."""
    archivo = io.BytesIO()
    imagen.save(archivo, formato, **opciones)
    return base64.b64encode(archivo.getvalue()).decode()
