"""Encuentra y lee las entregas de una carpeta o un zip, sin modificarlas ni extraerlas."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from minicuadrados.aula.archivos import firma
from minicuadrados.aula.calificacion.cuaderno import Cuaderno, cuaderno_de
from minicuadrados.aula.moodle import remitente_de
from minicuadrados.errores import ErrorDeDatos

MAX_MB = 200
_MAX_ZIPS_ANIDADOS = 3
_DE_SISTEMA = {"__macosx", ".ipynb_checkpoints", ".ds_store", ".git", "thumbs.db", "desktop.ini"}
_MARCAS_DE_CUADERNO = (b'"cells"', b'"nbformat"', b'"kernelspec"')

Abrir = Callable[[], IO[bytes]]


@dataclass
class Entrega:
    """Un archivo entregado. Sin `cuaderno` ni `problema`, es otra cosa: un PDF, un enlace."""

    archivo: str
    firma: str = ""
    cuaderno: Cuaderno | None = None
    problema: str = ""


def leer_entregas(origen: Path, omitir: Iterable[Path | None] = ()) -> list[Entrega]:
    """Los archivos entregados, en orden, salvo los del docente que haya que `omitir`."""
    if not origen.exists():
        raise ErrorDeDatos(f"No existe «{origen}». Da la carpeta o el zip con las entregas.")
    base = origen if origen.is_dir() else origen.parent
    rutas = sorted(r for r in origen.rglob("*") if r.is_file()) if origen.is_dir() else [origen]
    ajenos = {ruta.absolute() for ruta in omitir if ruta}
    entregas = [
        entrega
        for ruta in rutas
        if ajenos.isdisjoint([ruta.absolute(), *ruta.absolute().parents])
        for entrega in _explorar(ruta.relative_to(base).as_posix(), partial(io.FileIO, ruta), 0)
    ]
    if not any(entrega.cuaderno or entrega.problema for entrega in entregas):
        raise ErrorDeDatos(f"En «{origen}» no hay ningún cuaderno .ipynb que calificar.")
    if not origen.is_dir() and not remitente_de(origen.name).participante:
        for entrega in entregas:
            entrega.archivo = entrega.archivo.removeprefix(f"{origen.name}/")
    return entregas


def _explorar(nombre: str, abrir: Abrir, nivel: int) -> Iterator[Entrega]:
    nombre = nombre.replace("\\", "/").encode("utf-8", "replace").decode()
    ruta = PurePosixPath(nombre.lower())
    if _DE_SISTEMA & set(ruta.parts) or ruta.name.startswith(("._", ".~")):
        return
    try:
        if ruta.suffix == ".zip" and nivel < _MAX_ZIPS_ANIDADOS:
            with io.BytesIO(_bytes(abrir)) if nivel else abrir() as f, zipfile.ZipFile(f) as zip_:
                for parte in sorted(zip_.infolist(), key=lambda parte: parte.filename):
                    if not parte.is_dir():
                        interno = f"{nombre}/{parte.filename}"
                        yield from _explorar(interno, partial(zip_.open, parte), nivel + 1)
        elif ruta.suffix == ".ipynb" or _parece_cuaderno(abrir):
            contenido = _bytes(abrir)
            yield Entrega(nombre, firma(contenido), cuaderno_de(json.loads(contenido)))
        else:
            yield Entrega(nombre)
    except ErrorDeDatos as error:
        yield Entrega(nombre, problema=str(error))
    except Exception:  # un archivo dañado falla de mil maneras, y ninguna debe parar al grupo
        yield Entrega(nombre, problema="No se pudo leer: está dañado o no es un cuaderno.")


def _parece_cuaderno(abrir: Abrir) -> bool:
    """Los navegadores y los teléfonos quitan o cambian la extensión."""
    with abrir() as archivo:
        inicio = archivo.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    return inicio.startswith(b"{") and any(marca in inicio for marca in _MARCAS_DE_CUADERNO)


def _bytes(abrir: Abrir) -> bytes:
    partes: list[bytes] = []
    with abrir() as archivo:
        while len(partes) <= MAX_MB and (parte := archivo.read(10**6)):
            partes.append(parte)
    if len(partes) > MAX_MB:
        raise ErrorDeDatos(f"Pesa más de {MAX_MB} MB: hay que quitarle las salidas más grandes.")
    return b"".join(partes)
