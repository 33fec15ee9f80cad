"""El sitio se arma en memoria, como un árbol de archivos. Los que cuestan quedan en una caché."""

import functools
import hashlib
import io
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from minicuadrados.datos.escritura import guardar

Arbol = dict[str, bytes]  # de cada ruta relativa, con «/», a su contenido
_CACHE = platformdirs.user_cache_path("minicuadrados", appauthor=False) / "sitio"
_CADUCIDAD = 30 * 24 * 3600  # segundos sin usarse


def rama(arbol: Arbol, carpeta: str) -> Arbol:
    """Lo que hay en esa carpeta, con las rutas desde ella."""
    return {n.removeprefix(carpeta): c for n, c in arbol.items() if n.startswith(carpeta)}


def dentro_de(carpeta: str, arbol: Arbol) -> Arbol:
    return {carpeta + nombre: contenido for nombre, contenido in arbol.items()}


def leer_carpeta(carpeta: Path) -> Arbol:
    """Sus archivos, sin los ocultos ni los que compila Python."""
    rutas = (ruta.relative_to(carpeta) for ruta in sorted(carpeta.rglob("*")) if ruta.is_file())
    return {
        ruta.as_posix(): (carpeta / ruta).read_bytes()
        for ruta in rutas
        if not any(parte.startswith(".") or parte == "__pycache__" for parte in ruta.parts)
    }


@contextmanager
def carpeta_con(arbol: Arbol) -> Iterator[Path]:
    """Una carpeta temporal con esos archivos."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as carpeta:
        guardar({Path(carpeta, nombre): contenido for nombre, contenido in arbol.items()})
        yield Path(carpeta)


def a_zip(arbol: Arbol, compresion: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Un zip sin fechas: los mismos archivos dan los mismos bytes."""
    with zipfile.ZipFile(destino := io.BytesIO(), "w") as paquete:
        for nombre, contenido in arbol.items():
            entrada = zipfile.ZipInfo(nombre)
            entrada.external_attr = 0o100644 << 16
            paquete.writestr(entrada, contenido, compresion)
    return destino.getvalue()


def de_zip(contenido: bytes) -> Arbol:
    with zipfile.ZipFile(io.BytesIO(contenido)) as paquete:
        return {n: paquete.read(n) for n in paquete.namelist() if not n.endswith("/")}


def huella(*partes: object) -> str:
    """Un resumen que cambia si cambia cualquiera de las partes: bytes, árboles o valores."""
    planas = (huella(*p, *p.values()) if isinstance(p, dict) else p for p in partes)
    crudas = (p if isinstance(p, bytes) else repr(p).encode() for p in planas)
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in crudas)).hexdigest()[:24]


def en_cache(funcion: Callable[..., Arbol]) -> Callable[..., Arbol]:
    """Como `functools.cache`, pero en el disco: el resultado sirve para la próxima construcción."""

    @functools.wraps(funcion)
    def recordada(*argumentos: object) -> Arbol:
        ruta = _CACHE / f"{huella(funcion.__name__, *argumentos)}.zip"
        if not ruta.exists():
            guardar({ruta: a_zip(funcion(*argumentos), zipfile.ZIP_STORED)}, sobrescribir=True)
        ruta.touch()
        return de_zip(ruta.read_bytes())

    return recordada


def olvidar_lo_viejo() -> None:
    for ruta in _CACHE.glob("*.zip"):
        with suppress(OSError):  # otra construcción puede estar haciendo lo mismo
            if time.time() - ruta.stat().st_mtime > _CADUCIDAD:
                ruta.unlink()
