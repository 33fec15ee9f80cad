"""De un cuaderno ejecutado, o de un archivo de Markdown, al cuerpo de su página."""

import ast
import base64
import io
import itertools
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import Image

from minicuadrados.aula.practica import pregunta_de
from minicuadrados.aula.preguntas import Abierta, Opcion
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import huella
from minicuadrados.sitio.captura import DESLIZADOR
from minicuadrados.sitio.curso import Curso
from minicuadrados.sitio.ejecucion import Comprobacion, comprobacion
from minicuadrados.sitio.navegador.ejercicio import ayudas_de
from minicuadrados.sitio.prosa import PIEZAS, retocar, sopa
from minicuadrados.vista.marcado import a_html

_WIDGET = "application/vnd.jupyter.widget-view+json"
_IMAGENES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}
_SOLO_ENLACES = re.compile(r"(?:\s*(?:·|\||\[[^\]]*\]\([^)]*\.ipynb\)))+\s*")


class Pagina:
    """Su `cuerpo`, y lo que la portada dice de ella. Deja en el sitio sus figuras y sus pistas."""

    def __init__(self, curso: Curso, ruta: Path) -> None:
        self.curso, self.ruta, self.nombre = curso, ruta, curso.paginas[ruta]
        self.es_leccion = ruta in curso.lecciones
        self.ejercicios: list[str] = []  # los que se califican solos
        if self.es_leccion:
            self.cuerpo = self._celdas(curso.lecciones[ruta].cells)
        else:
            self.cuerpo = sopa(a_html(ruta.read_text("utf-8-sig", "replace")))
        self._terminar(self.cuerpo)
        if not self.cuerpo.contents or self.cuerpo.contents[0].name not in ("h1", "h2"):
            self.cuerpo.insert(0, sopa(a_html(f"# {self.nombre.replace('_', ' ')}")))
        self.encabezado = self.cuerpo.contents[0]
        self.titulo = self.encabezado.text
        numerado = re.fullmatch(r"(\d+[a-z]?)\. +(.+)", self.titulo)
        self.numero, self.tema = numerado.groups() if numerado else ("", self.titulo)
        self.resumen = _sin_enlaces(self.encabezado.find_next_sibling())

    def _terminar(self, cuerpo: Any) -> None:
        retocar(cuerpo)
        self.curso.enlazar(cuerpo, self.ruta)

    def _celdas(self, celdas: list[Any]) -> Any:
        celdas = [c for c in celdas if c.source.strip() and not _lleva(c, "solo-jupyter")]
        if celdas and _SOLO_ENLACES.fullmatch(celdas[-1].source):
            celdas.pop()  # la página ya lleva a la lección anterior y a la siguiente
        cuerpo = sopa()
        for oculto, grupo in itertools.groupby(celdas, lambda celda: _lleva(celda, "respuesta")):
            caja = cuerpo
            if oculto:
                cuerpo.append(caja := sopa(PIEZAS.respuesta()).details)
            for celda in grupo:
                if celda.cell_type == "markdown":
                    caja.append(sopa(a_html(_con_adjuntos(celda))))
                elif celda.cell_type == "code":
                    caja.append(sopa(self._codigo(celda, caja)))
        return cuerpo

    def _codigo(self, celda: Any, anterior: Any) -> str:
        if orden := comprobacion(celda):
            try:
                return self._ejercicio(orden, pregunta_de(orden.ejercicio), anterior)
            except ErrorDeDatos:
                self._avisar(f"el paquete no tiene el ejercicio {orden.ejercicio}")
        codigo = PIEZAS.codigo(celda.source, _lleva(celda, "grafica"))
        if re.search(r"\bcomprobar\(", celda.source) and "..." in celda.source:
            return codigo + PIEZAS.en_el_cuaderno("Este ejercicio se responde en el cuaderno.")
        return "".join([codigo, *(self._salida(salida, celda) for salida in celda.outputs)])

    def _ejercicio(self, orden: Comprobacion, pregunta: Any, enunciado: Any) -> str:
        self._terminar(ayudas := sopa(ayudas_de(pregunta)))
        self.curso.sitio[f"ayudas/{orden.ejercicio}.html"] = ayudas.encode()
        clase, opciones = "funcion" if pregunta.entradas() else "valor", {}
        if isinstance(pregunta, Opcion):
            clase, opciones = "opcion", _sacar_opciones(pregunta, enunciado)
        if isinstance(pregunta, Abierta):
            clase = "abierta"
        else:
            self.ejercicios.append(orden.ejercicio)
        dado = "" if clase == "funcion" else _lo_dado(orden.codigo)
        return PIEZAS.ejercicio(orden, clase, pregunta, opciones, dado)

    def _salida(self, salida: Any, celda: Any) -> str:
        if salida.output_type == "stream":
            return PIEZAS.texto(re.sub(r"\x1b\[[0-9;]*m", "", salida.text).rstrip("\n"))
        if salida.output_type == "error":
            return PIEZAS.texto(f"{salida.ename}: {salida.evalue}")
        datos = salida.data
        if ficha := datos.get(DESLIZADOR):
            carpeta = f"lecciones/{quote(self.nombre)}/{ficha['numero']}/"
            return PIEZAS.deslizador(ficha, carpeta, self._descripcion(celda))
        figura = next((self._figura(salida, t, celda) for t in _IMAGENES if t in datos), "")
        if _WIDGET in datos:
            return figura + PIEZAS.en_el_cuaderno("Estos controles funcionan en el cuaderno.")
        if figura:
            return figura
        if "text/html" in datos and "text/markdown" not in datos:
            return PIEZAS.salida(datos["text/html"])
        if fuente := datos.get("text/markdown") or datos.get("text/latex"):
            return PIEZAS.salida(a_html(fuente))
        return PIEZAS.texto(datos["text/plain"]) if datos.get("text/plain") else ""

    def _figura(self, salida: Any, tipo: str, celda: Any) -> str:
        contenido, tamano = salida.data[tipo].encode(), None
        if tipo != "image/svg+xml":
            contenido = base64.b64decode(contenido)
            ancho, alto = Image.open(io.BytesIO(contenido)).size
            pedido = salida.metadata.get(tipo, {}).get("width", ancho)
            tamano = pedido, round(alto * pedido / ancho)
        nombre = f"figuras/{huella(contenido)}.{_IMAGENES[tipo]}"
        self.curso.sitio[nombre] = contenido
        return PIEZAS.figura(nombre, tamano, self._descripcion(celda))

    def _descripcion(self, celda: Any) -> str:
        if descripcion := celda.metadata.get("alt"):
            return descripcion
        self._avisar("hay figuras sin describir («alt» en los metadatos)")
        return "Figura sin descripción, producida por el código anterior."

    def _avisar(self, problema: str) -> None:
        self.curso.avisar(f"{self.ruta.name}: {problema}.")


def _lleva(celda: Any, etiqueta: str) -> bool:
    return etiqueta in celda.metadata.get("tags", ())


def _con_adjuntos(celda: Any) -> str:
    """Las imágenes pegadas en la celda, escritas dentro del texto."""
    texto = celda.source
    for nombre, versiones in celda.get("attachments", {}).items():
        tipo, datos = next(iter(versiones.items()))
        for escrito in (nombre, quote(nombre)):
            texto = texto.replace(f"attachment:{escrito}", f"data:{tipo};base64,{datos.strip()}")
    return texto


def _sacar_opciones(pregunta: Opcion, enunciado: Any) -> dict[str, str]:
    """El HTML de cada letra. Si el enunciado acaba en la lista de las opciones, se la quita."""
    letras = sorted([pregunta.respuesta, *pregunta.otras])
    lista = next((bloque for bloque in reversed(enunciado.contents) if bloque.name), sopa())
    opciones = lista("li", recursive=False)
    if [opcion.text.strip()[:2] for opcion in opciones] != [f"{letra})" for letra in letras]:
        return {letra: f"<strong>{letra})</strong>" for letra in letras}
    lista.extract()
    return {letra: opcion.decode_contents() for letra, opcion in zip(letras, opciones, strict=True)}


def _lo_dado(codigo: str) -> str:
    r"""Las instrucciones de la celda que no hay que completar: son parte del enunciado.

    >>> _lo_dado("x = [1,\n     2]\na, b = ..., ...")
    'x = [1,\n     2]'
    """
    return "\n".join(
        ast.get_source_segment(codigo, orden) or ""
        for orden in ast.parse(codigo).body
        if not any(isinstance(n, ast.Constant) and n.value is ... for n in ast.walk(orden))
    )


def _sin_enlaces(parrafo: Any) -> str:
    """Para una tarjeta de la portada, que es un enlace toda ella."""
    copia = sopa(parrafo.decode_contents() if parrafo and parrafo.name == "p" else "")
    for enlace in copia(["a", "img"]):
        enlace.unwrap()
    return str(copia)
