"""La única forma de escribir archivos: enteros o nada, y nunca encima de otro sin pedirlo."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from minicuadrados.errores import ErrorDeDatos

OTRA_SALIDA = "Elige otra --salida, o añade --sobrescribir para reemplazarlo."
_CAUSAS: dict[int | None, str] = {
    errno.ENOENT: "no existe; revisa la ruta",
    errno.EACCES: "no hay permiso, o lo tiene abierto otro programa; ciérralo o elige otra ruta",
    errno.EPERM: "no hay permiso; elige otra ruta",
    errno.EEXIST: "ya hay un archivo con ese nombre; elige otro",
    errno.EISDIR: "es una carpeta, y hace falta un archivo",
    errno.ENOTDIR: "una parte de la ruta es un archivo, y hace falta una carpeta",
    errno.EINVAL: "el nombre tiene un signo que este sistema no admite; cámbialo",
    errno.ENAMETOOLONG: "el nombre es demasiado largo; acórtalo",
    errno.ENOSPC: "el disco está lleno; libera espacio",
    errno.EDQUOT: "se agotó tu cuota de disco; libera espacio",
    errno.EFBIG: "el archivo no cabe en ese disco; elige otra ruta",
    errno.EROFS: "el disco es de solo lectura; elige otra ruta",
}


def causa_del_fallo(error: OSError) -> str:
    """Por qué falló el sistema, y qué hacer."""
    return _CAUSAS.get(error.errno, f"el sistema dice «{error.strerror or error}»")


def exigir_libres(rutas: Iterable[Path], remedio: str = OTRA_SALIDA) -> None:
    """Se niega a seguir si alguna de las rutas ya existe."""
    for ruta in rutas:
        if os.path.lexists(ruta):
            raise ErrorDeDatos(f"«{ruta}» ya existe y no se modificó. {remedio}")


def guardar(
    archivos: Mapping[Path, str | bytes], sobrescribir: bool = False, remedio: str = OTRA_SALIDA
) -> None:
    """Escribe cada contenido en su ruta; el texto, en UTF-8 y con sus saltos de línea tal cual.

    Primero se escriben todos los borradores, y solo entonces ocupa cada uno su lugar de un golpe:
    si el disco se llena o la orden se interrumpe, lo que había sigue entero.
    """
    if not sobrescribir:
        exigir_libres(archivos, remedio)
    borradores: dict[Path, Path] = {}
    try:
        for ruta, contenido in archivos.items():
            destino = Path(os.path.realpath(ruta))  # Un enlace sigue siendo un enlace.
            borradores[destino] = destino.with_name(f".{secrets.token_hex(6)}.tmp")
            _escribir_borrador(borradores[destino], destino, contenido)
        for ruta in list(borradores):
            os.replace(borradores[ruta], ruta)
            del borradores[ruta]
    except OSError as error:
        raise ErrorDeDatos(f"No se pudo escribir «{ruta}»: {causa_del_fallo(error)}.") from error
    finally:
        for borrador in borradores.values():
            with suppress(OSError):
                borrador.unlink()


def _escribir_borrador(borrador: Path, destino: Path, contenido: str | bytes) -> None:
    destino.parent.mkdir(parents=True, exist_ok=True)
    datos = contenido.encode("utf-8", "replace") if isinstance(contenido, str) else contenido
    borrador.write_bytes(datos)
    if destino.exists():
        destino.open("ab").close()  # Si Excel lo tiene abierto, se sabe antes de reemplazar nada.
        shutil.copymode(destino, borrador)
