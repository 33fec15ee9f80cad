"""Cuadernos que funcionan solos en Google Colab: empiezan por una celda que instala el curso."""

import base64
import copy
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from minicuadrados.errores import ErrorDeDatos

_ETIQUETA = "instalacion"  # La de la celda que instala el curso.
_EMPAQUETADOS = (".whl", ".zip", ".tar.gz")
GITHUB = re.compile(
    r"https?://(?:www\.)?github\.com/([^/]+/[^/?#]+?)(?:\.git)?(?:/tree/([^?#]+?))?/?(?:[?#].*)?"
)
_DESTINO = re.compile(r'(?:(?<=\]\()|(?<=src="))([\w./-]+\.[a-z]+)(?=[#)"\s])')
_NO_SIRVE = (
    "«{}» no es la dirección de un repositorio ni de un archivo .whl. "
    "Escríbela así: https://github.com/USUARIO/REPOSITORIO."
)
_INSTALAR = """\
# Instala el curso, si falta. En Colab hay que ejecutar esta celda en cada sesión.
import importlib.util
import sys

if not importlib.util.find_spec("minicuadrados"):
    for modulo in [m for m in sys.modules if m.startswith("chardet")]:
        del sys.modules[modulo]  # pip lo va a actualizar: así no hay que reiniciar.
    %pip install --quiet "minicuadrados @ {}\""""


def origen_de(direccion: str) -> str:
    """De dónde instala pip: del repositorio de git, o del paquete, que está en esa dirección.

    >>> origen_de("https://github.com/ana/curso/tree/otoño")
    'git+https://github.com/ana/curso@oto%C3%B1o'
    >>> origen_de("https://ejemplo.org/minicuadrados-1.0-py3-none-any.whl")
    'https://ejemplo.org/minicuadrados-1.0-py3-none-any.whl'
    """
    url = _limpia(direccion)
    if urlsplit(url).path.endswith(_EMPAQUETADOS):
        return url
    if github := GITHUB.fullmatch(url):
        return f"git+https://github.com/{github[1]}" + (f"@{github[2]}" if github[2] else "")
    if urlsplit(url).netloc.endswith("github.com"):
        raise ErrorDeDatos(_NO_SIRVE.format(direccion))
    return f"git+{url}"


def _limpia(direccion: str) -> str:
    """La dirección sin nada que una terminal o IPython puedan tomar por una orden."""
    url = quote(direccion.strip().removeprefix("git+"), safe=":/@%+=?&#")
    if "@" in urlsplit(url).netloc:
        raise ErrorDeDatos(
            "La dirección lleva un usuario o una clave, que leería toda la clase. "
            "Publica el curso y da su dirección pública."
        )
    if not re.fullmatch(r"https?://[\w.:-]+/.+", url):
        raise ErrorDeDatos(_NO_SIRVE.format(direccion))
    return url


def celda_de_instalacion(direccion: str) -> dict[str, Any]:
    """La celda con que empieza un cuaderno para Colab. Donde el curso ya está, no hace nada."""
    return {
        "cell_type": "code",
        "id": _ETIQUETA,
        "metadata": {"tags": [_ETIQUETA], "slideshow": {"slide_type": "skip"}},
        "execution_count": None,
        "source": _INSTALAR.format(origen_de(direccion)),
        "outputs": [],
    }


def carpetas_en_github(direccion: str, carpeta: str) -> tuple[str, ...] | None:
    """Con qué dirección se abre en Colab, y se lee en GitHub, lo que haya en esa carpeta.

    >>> carpetas_en_github("https://github.com/ana/curso.git", "colab")[0]
    'https://colab.research.google.com/github/ana/curso/blob/main/colab'
    """
    github = GITHUB.fullmatch(_limpia(direccion))
    if not github:
        return None
    raiz = f"{github[1]}/blob/{github[2] or 'main'}"
    return (
        f"https://colab.research.google.com/github/{raiz}/{quote(carpeta)}",
        f"https://github.com/{raiz}/notebooks",
    )


def para_colab(
    cuaderno: dict[str, Any], direccion: str, carpeta: Path, bases: tuple[str, ...] | None = None
) -> dict[str, Any]:
    """Una copia del cuaderno, que está en `carpeta`, sin necesidad de ningún archivo a su lado.

    Las imágenes van dentro. Los enlaces a otros cuadernos parten de `bases[0]`, y los demás, de
    `bases[1]`; sin `bases` quedan como estaban.
    """

    def absoluto(destino: re.Match[str]) -> str:
        ruta = destino[1]
        tipo = mimetypes.guess_type(ruta)[0] or ""
        if tipo.startswith("image/"):
            return f"data:{tipo};base64,{base64.b64encode((carpeta / ruta).read_bytes()).decode()}"
        if not bases:
            return ruta
        return urljoin(bases[0 if ruta.endswith(".ipynb") else 1] + "/", ruta)

    copia = copy.deepcopy(cuaderno)
    for celda in copia["cells"]:
        if celda["cell_type"] == "markdown":
            celda["source"] = _DESTINO.sub(absoluto, "".join(celda["source"]))
        for salida in celda.get("outputs", ()):  # Un widget guardado taparía su imagen fija.
            salida.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return {**copia, "cells": [celda_de_instalacion(direccion), *copia["cells"]]}
