"""Dónde vivirá el sitio, y los enlaces a Colab y a Binder que se deducen de ello."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from minicuadrados.errores import ErrorDeDatos

_RAMA = "gh-pages"  # Colab solo abre por enlace lo que está en una rama de GitHub
_PAGES = re.compile(r"https?://([\w-]+)\.github\.io/(?:([\w.-]+)/)?", re.IGNORECASE)
_REMOTO = re.compile(r"[@/]github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?$")


@dataclass(frozen=True)
class Direcciones:
    """`url` termina en «/»; `repositorio` es «usuario/nombre». Vacíos si no se conocen."""

    url: str = ""
    repositorio: str = ""

    def colab(self, cuaderno: str) -> str:
        """El enlace que abre en Colab la copia del sitio, si este vive en GitHub Pages."""
        if not _PAGES.fullmatch(self.url):
            return ""
        copia = f"{self.repositorio}/blob/{_RAMA}/colab/{quote(cuaderno)}"
        return f"https://colab.research.google.com/github/{copia}"

    def binder(self, cuaderno: str) -> str:
        destino = f"HEAD?urlpath=lab/tree/notebooks/{quote(cuaderno)}"
        return self.repositorio and f"https://mybinder.org/v2/gh/{self.repositorio}/{destino}"


def deducir(url: str | None, curso: Path) -> Direcciones:
    """De una dirección de GitHub Pages sale el repositorio, y del remoto `origin`, la dirección.

    >>> deducir("https://ana.github.io/curso", Path())
    Direcciones(url='https://ana.github.io/curso/', repositorio='ana/curso')
    """
    url = _revisada(url) if url else ""
    if pages := _PAGES.fullmatch(url):
        return Direcciones(url, f"{pages[1]}/{pages[2] or pages[1] + '.github.io'}")
    if remoto := _REMOTO.search(_origen(curso)):
        usuario, nombre = remoto.groups()
        servidor = f"{usuario.lower()}.github.io"
        en_pages = f"https://{servidor}/" + ("" if nombre.lower() == servidor else f"{nombre}/")
        return Direcciones(url or en_pages, f"{usuario}/{nombre}")
    return Direcciones(url)


def _revisada(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[^?#\\]*)?", url.strip()):
        raise ErrorDeDatos(
            "--url debe ser la dirección pública del sitio, sin contraseña ni «?», "
            "como https://usuario.github.io/curso/."
        )
    partes = urlsplit(url.strip().removesuffix("index.html"))
    return partes._replace(path=quote(partes.path.rstrip("/"), "/%") + "/").geturl()


def _origen(curso: Path) -> str:
    """El remoto del curso, si su carpeta es la raíz de un repositorio."""
    git = shutil.which("git")
    if not git or not (curso / ".git").exists():
        return ""
    orden = [git, "-C", str(curso), "remote", "get-url", "origin"]
    return subprocess.run(orden, capture_output=True, encoding="utf-8").stdout.strip()
