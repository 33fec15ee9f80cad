"""Los pasos 1 y 2: de dónde vienen los datos, y cómo se leen con lo que dicen los controles."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from minicuadrados.datos.conversion import Palabra
from minicuadrados.datos.lectura import interpretar
from minicuadrados.datos.opciones import Opciones, como_lista
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.asistente.controles import CONTROLES, Eleccion

_EXTENSIONES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods")
_MAX_OMITIDAS = 100_000
_CONTADOR = re.compile(r"(?i)#|n\.?[º°o]\.?|n[uú]m(\.|ero)?|medida|medici[oó]n|ensayo|intento|tubo")


class Archivo(NamedTuple):
    nombre: str  # Vacío, si son celdas pegadas.
    contenido: Path | bytes


def cercanos(inicial: Path) -> dict[str, Path]:
    """El archivo inicial y los que hay junto al cuaderno, por el nombre con que se ofrecen."""
    rutas = sorted([*Path().glob("*"), *Path("..").glob("*")])
    return {str(r): r for r in rutas if r.suffix.lower() in _EXTENSIONES} | {inicial.name: inicial}


def leer_con(archivo: Archivo, e: Eleccion) -> pd.DataFrame:
    opciones = Opciones(
        **{n: e[n] or None for n in ("hoja", "rango", "decimal", "separador", "reloj")},
        encabezado=int(e["encabezado"]) if e["encabezado"] else None,
        dia_primero=e["dia_primero"] == "True" if e["dia_primero"] else None,
        faltante=[m.strip() for m in e["faltante"].split(";") if m.strip()] or None,
        omitir=_filas(e["omitir"]) or None,
    )
    return interpretar(archivo.contenido, opciones, nombre=archivo.nombre)


def primeros_ejes(tabla: pd.DataFrame) -> Eleccion:
    """Como x e y, las dos primeras columnas de números, sin la que solo numera las filas."""
    numericas = [nombre for nombre, columna in tabla.items() if _es_de_numeros(columna)]
    if len(numericas) > 2 and _CONTADOR.fullmatch(numericas[0]):
        del numericas[0]
    x, y, *_ = numericas if len(numericas) > 1 else [*tabla.columns, ""]
    return {"x": x, "y": y}


def _es_de_numeros(columna: pd.Series) -> bool:
    """También si tiene una errata, para que el aviso señale esa celda y no otra columna."""
    return columna.dtype.kind in "ifMm" or any(isinstance(celda, Palabra) for celda in columna)


def _filas(texto: str) -> list[int]:
    """
    >>> _filas("8, 12-14; 20")
    [8, 12, 13, 14, 20]
    """
    todas: list[int] = []
    for tramo in filter(None, re.split(r"[\s,;]+", texto)):
        partes = re.fullmatch(r"([1-9][0-9]{0,8})(?:[-–:]([1-9][0-9]{0,8}))?", tramo)
        cuales = range(int(partes[1]), int(partes[2] or partes[1]) + 1) if partes else ()
        if not cuales or len(todas) + len(cuales) > _MAX_OMITIDAS:
            raise ErrorDeDatos(
                f"En «Filas fuera», «{tramo[:30]}» no sirve. Escribe los números de la cuadrícula, "
                f"como 8, 12-14 (hasta {_MAX_OMITIDAS} filas; para más, usa «Rango»)."
            )
        todas += cuales
    return todas


def boton(opcion: str, valor: Any, e: Eleccion) -> tuple[str, Eleccion]:
    """El rótulo del botón que aplica el remedio de un aviso, y el cambio que hace."""
    campo, texto = CONTROLES[opcion], "; ".join(map(str, como_lista(valor)))
    se_suma = opcion in ("faltante", "omitir") and e[opcion].strip()
    rotulo = f"{campo.rotulo}: {(campo.menu or {}).get(texto, texto[:40])}"
    return rotulo, {opcion: f"{e[opcion]}; {texto}" if se_suma else texto}
