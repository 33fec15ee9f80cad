"""La orden `minicuadrados`."""

import argparse
import io
import sys
from collections.abc import Sequence

from minicuadrados.cli import abrir, colab, docente, examenes, publicar
from minicuadrados.cli.espanol import argparse_en_espanol
from minicuadrados.datos.escritura import causa_del_fallo
from minicuadrados.errores import ErrorDeDatos


def main(argumentos: Sequence[str] | None = None) -> int:
    """Ejecuta la orden pedida y devuelve el código de salida."""
    for flujo in (sys.stdout, sys.stderr):
        if isinstance(flujo, io.TextIOWrapper):  # en Windows puede ser cp1252, sin «→» ni «Σ»
            flujo.reconfigure(errors="replace", line_buffering=True)
    with argparse_en_espanol():
        opciones = _analizar(argumentos)
    try:
        return opciones.orden(opciones) or 0
    except (ErrorDeDatos, OSError) as error:
        print(f"minicuadrados: error: {_explicar(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("minicuadrados: orden interrumpida.", file=sys.stderr)
        return 130


def _analizar(argumentos: Sequence[str] | None) -> argparse.Namespace:
    """Una orden que define `ajenas` recibe ahí las opciones `--nombre=valor` que no conoce."""
    analizador = _analizador()
    opciones, sobran = analizador.parse_known_args(argumentos)
    if "ajenas" in opciones and all(s.startswith("--") and "=" in s for s in sobran):
        opciones.ajenas = sobran
        return opciones
    return analizador.parse_args(argumentos)


def _analizador() -> argparse.ArgumentParser:
    analizador = argparse.ArgumentParser(
        prog="minicuadrados",
        description="Curso de mínimos cuadrados. Para empezar: minicuadrados abrir",
    )
    ordenes = analizador.add_subparsers(title="órdenes", required=True)
    for modulo in (abrir, colab, docente, examenes, publicar):
        modulo.registrar(ordenes)
    return analizador


def _explicar(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"no pude usar «{error.filename2 or error.filename}»: {causa_del_fallo(error)}."
    return str(error)
