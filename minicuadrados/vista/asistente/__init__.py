"""Del archivo al informe sin escribir código.

`sesion` hace las cuentas con lo que dicen los `controles`, y `formulario.html` las muestra. Aquí se
habla con el navegador, que manda cambios, trozos de archivo y órdenes de uno en uno: al guardar ya
llegó todo lo que se ve.
"""

import base64
import io
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import jinja2
import pandas as pd
import traitlets
from PIL import Image

from minicuadrados.ajuste.medida import Medida
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.datos.curso import ruta_de
from minicuadrados.errores import ErrorDeDatos, NoConverge
from minicuadrados.formato.bloques import escribir
from minicuadrados.formato.texto import enumerar
from minicuadrados.vista.asistente.controles import CONTROLES
from minicuadrados.vista.asistente.derivadas import nombres_de_coeficientes
from minicuadrados.vista.asistente.ejes import IGUALES
from minicuadrados.vista.asistente.lectura import Archivo, boton
from minicuadrados.vista.asistente.sesion import Sesion
from minicuadrados.vista.deslizadores.pie import debajo_de
from minicuadrados.vista.informe.redaccion import derivadas
from minicuadrados.vista.informe.salidas import fragmento

_SIN_NUCLEO = "Para usar el asistente, ejecuta el cuaderno desde el principio."


def explorar_archivo(ruta: str | PathLike[str] | None = None, **controles: Any) -> "Asistente":
    """Un formulario para leer un archivo, ajustarlo, derivar cantidades y guardar el informe.

    Empieza con `ruta` o con un archivo de muestra, y con los `controles` que se den, como
    transformar_y="cuadrado". Lo obtenido queda en `.tabla`, `.ajuste` y `.resultados`.
    """
    asistente = Asistente(Path(ruta or ruta_de("muestra_laboratorio.csv")).expanduser())
    asistente.elegir(**controles)
    return asistente


def _texto(*nombres: str) -> str:
    return "\n".join((Path(__file__).parent / nombre).read_text("utf-8") for nombre in nombres)


def _explicar(error: Exception) -> str:
    propio = isinstance(error, ErrorDeDatos | NoConverge)
    return str(error) if propio else f"Fallo inesperado del asistente: {error!r}"


_FORMULARIO = jinja2.Template(_texto("formulario.html"), autoescape=True)
_FORMULARIO.globals.update(
    controles=CONTROLES, IGUALES=IGUALES, explicar=_explicar, boton=boton, escribir=escribir
)


class Asistente(anywidget.AnyWidget):
    _ipython_display_ = None  # El de ipywidgets 7 se adelantaría al de anywidget, que Colab pide.
    _esm = _texto("asistente.js")
    _css = _texto("../informe/informe.css", "asistente.css")
    # La última sesión manejada desde el navegador: si se recarga la página y hay que ejecutar otra
    # vez la celda, el asistente nuevo la ofrece.
    _ultima: ClassVar[Sesion | None] = None

    valores = traitlets.Dict().tag(sync=True)
    formulario = traitlets.Unicode().tag(sync=True)
    panel = traitlets.Unicode().tag(sync=True)  # El del ajuste va aparte, porque sus figuras pesan.

    def __init__(self, inicial: Path) -> None:
        self.sesion, self._anterior, self._subida = Sesion(inicial), Asistente._ultima, bytearray()
        super().__init__()
        self.on_msg(self._atender)

    @property
    def tabla(self) -> pd.DataFrame | None:
        return self.sesion.tabla

    @property
    def ajustes(self) -> dict[str, Ajuste]:
        """El de cada serie, por su nombre."""
        return {serie.nombre: serie.ajuste for serie in self.sesion.series}

    @property
    def ajuste(self) -> Ajuste | None:
        """El de la primera serie."""
        return next(iter(self.ajustes.values()), None)

    @property
    def resultados(self) -> dict[str, Medida]:
        return {resultado.nombre: resultado.medida for resultado in self.sesion.resultados}

    def elegir(self, **controles: Any) -> None:
        """Mueve los controles como desde el formulario."""
        try:
            self.sesion.elegir(controles)
        finally:
            self._mostrar()

    def subir(self, nombre: str, contenido: bytes) -> None:
        self.sesion.abrir(Archivo(nombre, contenido))
        self._mostrar()

    def guardar(self) -> None:
        """Escribe el informe junto al cuaderno; pedirlo otra vez, sin cambios, no hace nada."""
        self.sesion.guardar()
        self._mostrar()

    def _mostrar(self) -> None:
        s = self.sesion
        with self.hold_sync():
            self.valores, self.panel = dict(s.eleccion), s.panel
            self.formulario = _FORMULARIO.render(
                s=s,
                e=s.eleccion,
                anterior=self._anterior,
                coeficientes=self.ajuste and enumerar(nombres_de_coeficientes(self.ajuste)),
                resultados=fragmento(derivadas(s.resultados), s.eleccion["coma"]),
            )

    def _atender(self, _: Any, mensaje: dict[str, Any], trozos: list[Any]) -> None:
        """Contesta siempre, porque el navegador no manda el siguiente mensaje hasta entonces."""
        respuesta, adjuntos = {"turno": mensaje["turno"]}, []
        try:
            if entrega := self._cumplir(mensaje, trozos):
                respuesta["nombre"], adjuntos = entrega[0].name, [entrega[1]]
        except Exception as error:
            respuesta["fallo"] = _explicar(error)
        Asistente._ultima = self.sesion
        self.send(respuesta, adjuntos)

    def _cumplir(self, mensaje: dict[str, Any], trozos: list[Any]) -> tuple[Path, bytes] | None:
        """Da el archivo que el navegador debe imprimir o descargar, si pidió uno."""
        match mensaje["orden"]:
            case "elegir":
                self.elegir(**mensaje["cambios"])
            case "subir":
                self._subida[mensaje["desde"] :] = b"".join(trozos)
                if len(self._subida) >= mensaje["total"]:
                    contenido, self._subida = bytes(self._subida), bytearray()
                    self.subir(mensaje["nombre"], contenido)
            case "recuperar" if self._anterior:
                self.sesion, self._anterior = self._anterior.copia(), None
                self._mostrar()
            case "guardar":
                self.guardar()
            case "imprimir":
                return Path("informe.html"), self.sesion.informe(".html")
            case "descargar":
                return self.sesion.guardado
        return None

    def _repr_mimebundle_(self, **opciones: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """El formulario y, para cuando no haya un núcleo detrás, la gráfica con su aviso."""
        datos, metadatos = super()._repr_mimebundle_(**opciones) or ({}, {})
        grafica: Image.Image = Image.new("RGB", (1300, 0))
        if self.ajuste:
            grafica = Image.open(io.BytesIO(self.sesion.laminas[0].png))
        debajo_de(grafica, f"Imagen fija. {_SIN_NUCLEO}").save(png := io.BytesIO(), "png")
        imagen = base64.b64encode(png.getvalue()).decode("ascii")
        return datos | {"image/png": imagen}, metadatos | {"image/png": {"width": 780}}

    def __repr__(self) -> str:
        """Lo que ve quien lee el cuaderno sin ejecutarlo."""
        estado = self.ajuste.ecuacion() if self.ajuste else "aún sin ajuste"
        return f"{_SIN_NUCLEO}\n{self.sesion.archivo.nombre}: {estado}"
