"""Qué se publica de la carpeta de un curso: sus lecciones y lo que ellas enlazan. Nada más."""

import functools
import re
import unicodedata
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat

from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import Arbol
from minicuadrados.sitio.direcciones import Direcciones

MI_TAREA = "tareas/mi_tarea.ipynb"
_PRIVADO = re.compile(
    r"(?<![a-z])(claves?|examen(es)?|tareas?|entregas?|notas|solucionario)(?![a-z])"
)
_COPIA = re.compile(r"-Copy\d+$|\(.*\)$|\.nuev[oa]$")  # de Jupyter, del navegador o de actualizar
_SIN_ARCHIVO = ("data", "mailto", "tel")
_CONSULTA = {
    "notebooks/formulario.md": "formulario",
    "notebooks/glosario.md": "glosario",
    "data/README.md": "datos",
}


def ancla(texto: str) -> str:
    """
    >>> ancla("4.6 ¿Qué grado elijo?"), ancla("4.6-¿Qué-grado-elijo?")
    ('4-6-que-grado-elijo', '4-6-que-grado-elijo')
    """
    llano = unicodedata.normalize("NFKD", texto).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", llano.lower()))


class Curso:
    """Un curso mientras se publica. Cada paso de la construcción añade sus archivos a `sitio`."""

    def __init__(self, carpeta: Path, donde: Direcciones) -> None:
        self.carpeta, self.donde = carpeta, donde
        self.sitio: Arbol = {}
        self.avisar = functools.cache(lambda mensaje: print(f"Aviso. {mensaje}"))  # sin repetirse
        self.lecciones: dict[Path, Any] = {}  # con su cuaderno
        for ruta in sorted((carpeta / "notebooks").glob("[!.]*.ipynb"), key=_orden):
            if motivo := _nombre_excluido(ruta) or _es_tarea(cuaderno := abrir_cuaderno(ruta)):
                self.avisar(f"No se publica {ruta.name}: {motivo}.")
            else:
                self.lecciones[ruta] = cuaderno
        if not self.lecciones:
            raise ErrorDeDatos(
                f"No hay lecciones en «{carpeta / 'notebooks'}». Indica con --curso la "
                "carpeta que contiene notebooks/, con cuadernos como 01_tema.ipynb."
            )
        self.paginas = {ruta: ruta.stem for ruta in self.lecciones}  # con su nombre en el sitio
        self.paginas |= {carpeta / r: n for r, n in _CONSULTA.items() if (carpeta / r).is_file()}

    def enlazar(self, cuerpo: Any, origen: Path) -> None:
        """Lleva los enlaces y las imágenes de un árbol de HTML a su lugar en el sitio."""
        for imagen in cuerpo("img", src=lambda src: src and urlsplit(src).netloc):
            self.avisar(f"{origen.name}: {imagen['src']} está en otro servidor; queda como enlace.")
            imagen.replace_with(cuerpo.new_tag("a", href=imagen["src"], string="Ver la imagen"))
        for marca, atributo in (("a", "href"), ("img", "src")):
            for elemento in cuerpo(marca, {atributo: True}):
                elemento[atributo] = self._destino(elemento[atributo], origen)
                if not elemento[atributo]:
                    elemento.unwrap()

    def _destino(self, destino: str, origen: Path) -> str:
        """Adónde lleva en el sitio; a ningún lado, si no se publica."""
        partes = urlsplit(destino)
        if partes.netloc or partes.scheme in _SIN_ARCHIVO or unquote(destino) in self.sitio:
            return destino
        seccion = f"#{ancla(unquote(partes.fragment))}" if partes.fragment else ""
        if not partes.path:
            return seccion
        ruta = (origen.parent / unquote(partes.path)).resolve()
        if ruta in self.paginas:
            return f"{quote(self.paginas[ruta])}.html{seccion}"
        if ruta == self.carpeta / "notebooks" / MI_TAREA:  # En Colab le faltarían las tareas.
            return self.donde.binder(MI_TAREA) or f"cuadernos/{MI_TAREA}"
        if not self._publicable(ruta):
            self.avisar(f"{origen.name}: «{partes.path}» no se publica; se quita su enlace.")
            return ""
        nombre = f"curso/{ruta.relative_to(self.carpeta).as_posix()}"
        self.sitio[nombre] = ruta.read_bytes()
        return quote(nombre)

    def _publicable(self, ruta: Path) -> bool:
        if not es_del_curso(ruta, self.carpeta):
            return False
        partes = ruta.relative_to(self.carpeta).parts
        reservado = any(p.startswith(".") or _PRIVADO.search(ancla(p)) for p in partes)
        return ruta.is_file() and ruta.suffix != ".ipynb" and not reservado


def es_del_curso(ruta: Path, carpeta: Path) -> bool:
    return any(ruta.is_relative_to(carpeta / parte) for parte in ("notebooks", "data"))


def abrir_cuaderno(ruta: Path) -> Any:
    try:
        return nbformat.reads(ruta.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ErrorDeDatos(
            f"«{ruta.name}» no es un cuaderno válido. Ábrelo en Jupyter y guárdalo, o quítalo."
        ) from None


def _nombre_excluido(ruta: Path) -> str:
    if not ruta.name[0].isdigit():
        return "el nombre de una lección empieza por su número, como 17_mi_tema.ipynb"
    if palabra := _PRIVADO.search(ancla(ruta.stem)):
        return f"su nombre dice «{palabra[0]}»; cámbialo si es una lección"
    return "por su nombre, es una copia de otro cuaderno" if _COPIA.search(ruta.stem) else ""


def _es_tarea(cuaderno: Any) -> str:
    codigo = "\n".join(celda.source for celda in cuaderno.cells if celda.cell_type == "code")
    return "es una tarea" if re.search(r"^ficha = \{.*tarea", codigo, re.MULTILINE) else ""


def _orden(ruta: Path) -> str:
    return re.sub(r"^\d+", lambda numero: numero[0].zfill(6), ruta.name)
