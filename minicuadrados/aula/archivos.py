"""Firmas, nombres de archivo válidos en cualquier sistema, y CSV que se leen sin interpretarlos."""

import csv
import hashlib
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from minicuadrados.errores import ErrorDeDatos

_RESERVADOS = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\.|$)", re.I)  # en Windows


def firma(texto: str | bytes) -> str:
    """Un resumen corto, que cambia si cambia el contenido."""
    datos = texto.encode("utf-8", "replace") if isinstance(texto, str) else texto
    return hashlib.sha256(datos).hexdigest()[:12]


def nombre_seguro(texto: str) -> str:
    """El mismo texto si sirve de nombre; si no, uno parecido y distinto para cada texto.

    >>> nombre_seguro("José Pérez"), nombre_seguro("../a")
    ('José Pérez', '_._a-61b4c9')
    """
    texto = unicodedata.normalize("NFC", texto)
    nombre = "".join(c if c.isprintable() else "_" for c in texto[:50])
    nombre = re.sub(r'[<>:"/\\|?*]|^[. ]|[. ]$', "_", nombre)
    if _RESERVADOS.match(nombre):
        nombre = f"_{nombre}"
    return nombre if nombre and nombre == texto else f"{nombre}-{firma(texto)[:6]}"


def leer_csv(ruta: Path) -> tuple[list[list[str]], str]:
    """Las celdas tal cual, para poder devolverlas intactas, y el separador del encabezado."""
    from minicuadrados.datos.celdas import decodificar

    texto = decodificar(ruta.read_bytes()).rstrip("\0\x1a")
    if "\0" in texto:
        raise ErrorDeDatos(f"«{ruta}» no es un CSV. Guárdalo como «CSV UTF-8».")
    texto = re.sub(r'\A\s*("?sep=.*\s+)?', "", texto)
    encabezado = re.search(r"([;,\t])(?:[^\n;,\t]*\1){2}", texto)
    separador = encabezado[1] if encabezado else ";"
    try:
        filas = list(csv.reader(io.StringIO(texto, newline=""), delimiter=separador))
    except csv.Error as error:
        raise ErrorDeDatos(f"«{ruta}» no es un CSV legible: revisa sus comillas.") from error
    return [fila for fila in filas if "".join(fila).strip()], separador


def como_csv(filas: Iterable[Sequence[str]], separador: str) -> str:
    """El texto de un CSV. Sin la marca inicial, Excel estropea los acentos."""
    texto = io.StringIO()
    csv.writer(texto, delimiter=separador).writerows(filas)
    return f"\ufeff{texto.getvalue()}"


def decimal_de(celda: str, maximo: float = math.inf) -> Decimal | None:
    """El número de una celda, con punto o con coma, si está entre 0 y el máximo.

    >>> decimal_de("7,50"), decimal_de("101", 100), decimal_de("NP")
    (Decimal('7.50'), None, None)
    """
    texto = celda.strip().replace(",", ".")
    es_numero = re.fullmatch(r"\d+(\.\d+)?", texto)
    return Decimal(texto) if es_numero and float(texto) <= maximo else None


def sin_formulas(texto: str) -> str:
    """Un texto ajeno que una hoja de cálculo no toma por fórmula, la parta por donde la parta.

    >>> print(sin_formulas("=1+1,@a"))
    '=1+1,'@a
    """
    texto = "".join(c if c.isprintable() else " " for c in texto).strip()
    return re.sub(r"""(^|[,;])(?="*[=+@-])""", r"\1'", texto)


def sin_signos(texto: str) -> str:
    """Solo las palabras, en minúsculas y sin acentos, para comparar nombres y encabezados.

    >>> sin_signos("Núñez_O'Hara (2)")
    'nunez ohara 2'
    """
    letras = unicodedata.normalize("NFKD", texto.casefold())
    limpio = "".join(c for c in letras if not unicodedata.combining(c) and c not in "'’")
    return " ".join(re.findall(r"[^\W_]+", limpio))
