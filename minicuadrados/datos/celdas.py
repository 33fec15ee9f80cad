"""De una ruta, de unos bytes o de un bloque pegado a sus hojas."""

import re
from os import PathLike
from pathlib import Path

import chardet
import numpy as np

from minicuadrados.datos.formas import VACIA, Filas
from minicuadrados.datos.libros import GUARDALO, Libro, abrir_libro, limitar_bytes
from minicuadrados.datos.rejilla import Rejilla
from minicuadrados.datos.texto import partir
from minicuadrados.errores import ErrorDeDatos

Ruta = str | PathLike[str] | bytes  # una ruta, un bloque pegado o el contenido de un archivo
MAX_BYTES = 200_000_000
_CODIFICACIONES = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_LIBROS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx y ods; xls
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1f]")
_MARCADO = re.compile(rb"(?i)\s*(?:<!doctype|<html|<table|<\?xml|\[?\{)")


class Guardado(str):
    """Una celda que el libro guarda como número; su formato puede mostrarla de otro modo."""


def celdas(ruta: Ruta) -> Filas:
    r"""Las filas no vacías de un archivo, como texto sin interpretar y todas del mismo ancho.

    De un libro, las de su primera hoja visible que tenga algo.

    >>> celdas("alumno;nombre\n007;Íñigo\n")
    [['alumno', 'nombre'], ['007', 'Íñigo']]
    """
    return next(filter(None, (_filas(hoja()) for hoja in hojas_de(ruta).values())), [])


def _filas(rejilla: Rejilla) -> Filas:
    filas = {i: rejilla.fila(i) for i in np.flatnonzero(rejilla.tipos.any(axis=0)).tolist()}
    for j, i in np.argwhere((rejilla.tipos > VACIA) & (rejilla.largo == 0)).tolist():
        filas[i][j] = Guardado(filas[i][j])
    return [fila for fila in filas.values() if not fila[0].startswith("```")]


def es_bloque(ruta: Ruta) -> bool:
    """Si es un texto pegado, y no el nombre de un archivo."""
    return isinstance(ruta, str) and ("\n" in ruta.strip() or "\r" in ruta.strip())


def decodificar(datos: bytes) -> str:
    """El texto de un archivo en UTF-8, en UTF-16 o de Windows."""
    return datos.decode(_codificacion(datos), errors="replace")


def _codificacion(datos: bytes) -> str:
    hallada = chardet.detect(datos, include_encodings=_CODIFICACIONES, max_bytes=5_000_000)
    return hallada["encoding"] or "ascii"


def hojas_de(ruta: Ruta, separador: str | None = None, decimal: str | None = None) -> Libro:
    """Las hojas de un libro. Un texto es un libro de una sola hoja, sin nombre."""
    if es_bloque(ruta):
        nombre, letras = "El bloque pegado", str(ruta).lstrip("\ufeff").encode(errors="replace")
        limitar_bytes(len(letras), nombre, MAX_BYTES)
    else:
        datos = _bytes(ruta)
        nombre = "El archivo" if isinstance(ruta, bytes) else f"El archivo «{ruta}»"
        limitar_bytes(len(datos), nombre, MAX_BYTES)
        if datos.startswith(_LIBROS):
            return abrir_libro(datos, nombre)
        codigo = _codificacion(datos)
        letras = datos if codigo == "utf-8" else datos.decode(codigo, errors="replace").encode()
    letras = letras.rstrip(b"\0\x1a")
    if not letras or letras.isspace():
        raise ErrorDeDatos(f"{nombre} está vacío. Vuelve a guardarlo o a exportarlo.")
    if b"\0" in letras or len(_CONTROL.findall(letras[:2000])) > 9 or letras.startswith(b"%PDF"):
        raise ErrorDeDatos(f"{nombre} es binario o no contiene una tabla de texto. {GUARDALO}")
    if _MARCADO.match(letras[:99]):
        raise ErrorDeDatos(f"{nombre} no es una tabla, sino HTML, XML, JSON o RTF. {GUARDALO}")
    return {"": lambda: partir(letras, separador, decimal)}


def _bytes(ruta: Ruta) -> bytes:
    if isinstance(ruta, bytes):
        return ruta
    if not isinstance(ruta, str | PathLike):
        raise ErrorDeDatos(
            f"Se esperaba la ruta de un archivo o un bloque de texto, no un {type(ruta).__name__}."
        )
    archivo = Path(ruta).expanduser()
    try:
        if archivo.is_dir():
            raise ErrorDeDatos(f"«{ruta}» es una carpeta. Indica uno de sus archivos.")
        limitar_bytes(archivo.stat().st_size, f"El archivo «{ruta}»", MAX_BYTES)
        return archivo.read_bytes()
    except FileNotFoundError:
        raise ErrorDeDatos(
            f"No existe el archivo «{ruta}» (la carpeta actual es {Path.cwd()}). Revisa el nombre "
            r'y la extensión; una ruta de Windows se escribe r"C:\carpeta\datos.csv".'
        ) from None
    except OSError as error:
        raise ErrorDeDatos(
            f"No se pudo abrir «{ruta}» ({error.strerror}). "
            "Revisa la ruta y, si otro programa tiene abierto el archivo, ciérralo."
        ) from None
