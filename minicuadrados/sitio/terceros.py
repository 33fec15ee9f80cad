"""Las bibliotecas que el sitio lleva dentro. Se piden a npm y a pip la primera vez."""

import io
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import Arbol, carpeta_con, de_zip, en_cache, leer_carpeta

_LETRAS = "source-serif-4", "source-sans-3"


@en_cache
def de_npm(paquete: str) -> Arbol:
    """Los archivos de un paquete de npm, sin instalarlo ni ejecutar nada suyo."""
    fallo = f"No pude descargar «{paquete}» con npm; revisa la conexión"
    (tgz,) = _correr([_de_node("npm"), "pack", "--ignore-scripts", paquete], {}, fallo).values()
    with tarfile.open(fileobj=io.BytesIO(tgz)) as tar:
        abiertos = ((miembro.name.partition("/")[2], tar.extractfile(miembro)) for miembro in tar)
        return {nombre: archivo.read() for nombre, archivo in abiertos if archivo}


@en_cache
def de_pip(paquete: str, *opciones: str) -> Arbol:
    """Los archivos de una rueda."""
    fallo = f"No pude descargar «{paquete}» con pip; revisa la conexión"
    orden = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    (rueda,) = _correr([*orden, *opciones, paquete], {}, fallo).values()
    return de_zip(rueda)


def katex_y_letras() -> Arbol:
    """Con sus licencias, tal como van en el sitio."""
    archivos = {
        f"_static/katex/{nombre.removeprefix('dist/')}": contenido
        for nombre, contenido in de_npm("katex@0.19").items()
        if nombre.endswith((".woff2", "katex.min.css", "katex.min.js", "LICENSE"))
    }
    for familia in _LETRAS:
        letra = de_npm(f"@fontsource/{familia}@5")
        archivos[f"_static/letras/{familia}-LICENSE"] = letra["LICENSE"]
        for estilo in ("400-normal", "400-italic", "600-normal"):
            contenido = letra[f"files/{familia}-latin-{estilo}.woff2"]
            archivos[f"_static/letras/{familia}-{estilo}.woff2"] = contenido
    return archivos


def en_node(guion: str, archivos: Arbol) -> Arbol:
    """Corre junto a esos archivos un guion de `node/`."""
    archivos = archivos | leer_carpeta(Path(__file__).with_name("node"))
    return _correr([_de_node("node"), guion], archivos, f"Falló {guion} (pide Node.js 20 o más)")


def _de_node(programa: str) -> str:
    if ruta := shutil.which(programa):
        return ruta
    raise ErrorDeDatos(f"No encuentro «{programa}». Para publicar, instala Node.js, que trae npm.")


def _correr(orden: list[str], archivos: Arbol, fallo: str) -> Arbol:
    """Lo que queda en una carpeta con esos archivos después de correr ahí la orden."""
    with carpeta_con(archivos) as carpeta:
        hecho = subprocess.run(orden, cwd=carpeta, capture_output=True)
        if hecho.returncode:
            raise ErrorDeDatos(f"{fallo}:\n{hecho.stderr.decode(errors='replace').strip()[-1200:]}")
        return leer_carpeta(carpeta)
