"""Pone el sitio en su carpeta. Solo reemplaza o borra lo que escribió una construcción anterior."""

import json
import os
from contextlib import suppress
from pathlib import Path

from minicuadrados.datos.escritura import exigir_libres, guardar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import Arbol, huella

INVENTARIO = ".minicuadrados-sitio.json"  # de cada archivo escrito a su huella
_REMEDIO = (
    "No lo escribió «publicar», o alguien lo cambió después. "
    "Elige otra --salida, o añade --sobrescribir para reemplazarlo."
)


def exigir_sitio_libre(salida: Path, sobrescribir: bool) -> None:
    """Lo que ya se puede saber antes de construir, para no hacer esperar en vano."""
    if salida.exists() and not salida.is_dir():
        raise ErrorDeDatos(
            f"«{salida}» es un archivo, y hace falta una carpeta. Elige otra --salida."
        )
    if "index.html" not in _propios(salida) and not sobrescribir:
        exigir_libres([salida / "index.html"], _REMEDIO)


def escribir_sitio(archivos: Arbol, salida: Path, sobrescribir: bool = False) -> None:
    """Escribe lo que cambió y retira lo que el sitio ya no lleva."""
    propios = _propios(salida)
    huellas = {nombre: huella(contenido) for nombre, contenido in archivos.items()}
    distintos = [n for n in archivos if huellas[n] != (propios.get(n) or _huella_de(salida / n))]
    if not sobrescribir:
        exigir_libres((salida / nombre for nombre in distintos if nombre not in propios), _REMEDIO)
    # Un archivo ajeno que ya era igual al nuestro sigue siendo ajeno.
    inventario = {
        nombre: huellas[nombre] for nombre in sorted({*distintos, *propios} & {*archivos})
    }
    cambios: dict[Path, str | bytes] = {salida / nombre: archivos[nombre] for nombre in distintos}
    guardar(cambios | {salida / INVENTARIO: json.dumps(inventario, indent=0)}, sobrescribir=True)
    for nombre in propios.keys() - archivos.keys():
        if _huella_de(salida / nombre) == propios[nombre]:  # en Windows, «A» puede ser ya «a»
            (salida / nombre).unlink()
        with suppress(OSError):
            (salida / nombre).parent.rmdir()  # solo si quedó vacía


def _propios(salida: Path) -> dict[str, str]:
    """Los archivos del inventario que siguen tal como se escribieron."""
    if not (salida / INVENTARIO).exists():
        return {}
    try:
        anotados = dict(json.loads((salida / INVENTARIO).read_bytes()))
    except (ValueError, TypeError):
        raise ErrorDeDatos(
            f"«{salida / INVENTARIO}» está dañado, y sin él no sé qué archivos son del sitio. "
            "Elige otra --salida, o bórralo y añade --sobrescribir."
        ) from None
    raiz = os.path.abspath(salida)
    return {
        nombre: suma
        for nombre, suma in anotados.items()
        if Path(os.path.abspath(salida / nombre)).is_relative_to(raiz)
        and _huella_de(salida / nombre) == suma
    }


def _huella_de(ruta: Path) -> str | None:
    return huella(ruta.read_bytes()) if ruta.is_file() else None
