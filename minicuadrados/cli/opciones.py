"""Lo que comparten las órdenes."""

import argparse
from pathlib import Path
from typing import Any


def ruta(texto: str) -> Path:
    """Una ruta, con `~` resuelto: PowerShell y cmd lo dejan tal cual."""
    return Path(texto).expanduser()


def nueva(ordenes: Any, nombre: str, ayuda: str, semilla: str = "") -> argparse.ArgumentParser:
    """Una orden que escribe archivos: con `--sobrescribir` y, si se da su ayuda, `--semilla`."""
    orden = ordenes.add_parser(nombre, help=ayuda, description=f"{ayuda[0].upper()}{ayuda[1:]}.")
    if semilla:
        orden.add_argument("--semilla", default="", metavar="TEXTO", help=semilla)
    orden.add_argument("--sobrescribir", action="store_true", help="reemplaza lo que ya exista")
    return orden


def con_salida(orden: argparse.ArgumentParser, tipo: str, omision: str, que: str = "") -> None:
    """Añade `--salida`, con su valor por omisión."""
    ayuda = f"{que}; por omisión, {omision}" if que else f"por omisión, {omision}"
    orden.add_argument("--salida", type=ruta, default=omision, metavar=tipo, help=ayuda)
