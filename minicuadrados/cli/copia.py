"""La carpeta de trabajo de un estudiante: se crea y se pone al día sin perder nada suyo."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos

_PARTES = ("notebooks", "data")
_DIVIDIDAS = ("08_estabilidad", "09_validacion", "10_no_lineal")  # Ahora tienen partes: 08a…
ESTADO = ".minicuadrados"  # En la carpeta de trabajo: huellas de lo copiado y ajustes de Jupyter.


@dataclass
class Copia:
    """Qué pasó al copiar. Las rutas parten de la carpeta de trabajo."""

    nuevos: list[Path] = field(default_factory=list)
    actualizados: list[Path] = field(default_factory=list)
    al_lado: dict[Path, Path] = field(default_factory=dict)  # Lo editado, y su versión nueva.
    retirados: list[Path] = field(default_factory=list)  # Lecciones que el curso ya no tiene.


def copiar_curso(origen: Path, carpeta: Path) -> Copia:
    """Copia lo que falta, pone al día lo intacto y deja junto a lo editado su versión nueva."""
    if any(carpeta.is_relative_to(origen / parte) for parte in _PARTES):
        raise ErrorDeDatos(f"«{carpeta}» está dentro del original del curso. Elige otra carpeta.")
    carpeta.mkdir(parents=True, exist_ok=True)
    (carpeta / ESTADO / "huellas").mkdir(parents=True, exist_ok=True)
    copia, nombres = Copia(), _archivos(origen)
    for nombre in nombres:
        _copiar((origen / nombre).read_bytes(), carpeta, nombre, copia)
    viejas = (Path("notebooks", f"{nombre}.ipynb") for nombre in _DIVIDIDAS)
    if copia.nuevos:
        copia.retirados = [n for n in viejas if n not in nombres and (carpeta / n).exists()]
    return copia


def mas_reciente(origen: Path, carpeta: Path, nombre: Path) -> Path:
    """De un archivo y las versiones que tiene al lado, la que corresponde al curso de hoy."""
    copias = [nombre, *takewhile(lambda n: (carpeta / n).exists(), _vecinos(nombre))]
    original = _contenido(origen / nombre)
    return next((n for n in copias if _contenido(carpeta / n) == original), copias[-1])


def _archivos(origen: Path) -> list[Path]:
    rutas = (ruta for parte in _PARTES for ruta in sorted((origen / parte).rglob("*")))
    nombres = (ruta.relative_to(origen) for ruta in rutas if ruta.is_file())
    return [n for n in nombres if not any(parte.startswith((".", "__")) for parte in n.parts)]


def _copiar(contenido: bytes, carpeta: Path, nombre: Path, copia: Copia) -> None:
    destino, huella = nombre, _huella(contenido, carpeta, nombre)
    if not os.path.lexists(carpeta / nombre):
        copia.nuevos.append(nombre)
    elif _contenido(carpeta / nombre) == contenido:
        return huella.touch()
    elif _intacto(carpeta, nombre, nombre):
        copia.actualizados.append(nombre)
    elif huella.exists():
        return  # Lo editó, pero esta versión ya la recibió.
    else:
        destino = next(n for n in _vecinos(nombre) if _intacto(carpeta, n, nombre))
        copia.al_lado[nombre] = destino
    guardar({carpeta / destino: contenido}, sobrescribir=True)
    huella.touch()


def _vecinos(nombre: Path) -> Iterator[Path]:
    """Dónde poner la versión nueva, por orden de preferencia."""
    yield nombre.with_stem(f"{nombre.stem} (nueva)")
    yield from (nombre.with_stem(f"{nombre.stem} (nueva {n})") for n in count(2))


def _contenido(ruta: Path) -> bytes | None:
    return ruta.read_bytes() if ruta.is_file() else None


def _intacto(carpeta: Path, ruta: Path, nombre: Path) -> bool:
    """Si en esa ruta no hay nada del estudiante: falta, o es una versión nuestra de `nombre`."""
    if not os.path.lexists(carpeta / ruta):
        return True
    actual = _contenido(carpeta / ruta)
    return actual is not None and _huella(actual, carpeta, nombre).exists()


def _huella(contenido: bytes, carpeta: Path, nombre: Path) -> Path:
    """Un archivo vacío que recuerda que fuimos nosotros quienes entregamos ese contenido."""
    resumen = hashlib.sha256(nombre.as_posix().encode() + contenido).hexdigest()
    return carpeta / ESTADO / "huellas" / resumen[:32]
