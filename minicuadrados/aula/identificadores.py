"""Un identificador se toma como lo muestra la hoja de cálculo, o se rechaza."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import iterparse

from minicuadrados.datos.celdas import Guardado
from minicuadrados.errores import ErrorDeDatos

_COMO_TEXTO = "Guarda la lista como «CSV UTF-8», o da a esa columna formato de texto."
_VALOR_EN_ODS = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"
# Con la codificación de Windows, las vocales acentuadas de Mac y de MS-DOS salen como ‡, Ž o ¢.
_OTRA_CODIFICACION = re.compile(
    rb"[A-Za-z][\x80-\x9f]|[\x80-\x9f][a-z]|[a-z][\xa1-\xa5]|[a-z]\xa0[a-z]|M\xbb"
    rb"|(?<![A-Za-z\x80-\xff])[\xe7\xea\xee\xf2]|[A-Z][\xe7\xea\xee\xf2][A-Z]"
)


def exigir_acentos(ruta: Path) -> None:
    """Rechaza el CSV cuyos acentos se leerían como otros signos, lo que cambiaría los datos del
    alumno. Unos pocos nombres no bastan para adivinar la codificación."""
    datos = ruta.read_bytes()
    es_libro_o_utf16 = b"\0" in datos
    es_utf8 = "\ufffd" not in datos.decode("utf-8", "replace")
    if not es_libro_o_utf16 and not es_utf8 and _OTRA_CODIFICACION.search(datos):
        raise ErrorDeDatos(
            f"«{ruta}» parece un CSV de Macintosh o de MS-DOS, y sus acentos se leerían mal. "
            "Guárdalo como «CSV UTF-8» o como xlsx."
        )


def como_se_ven(ruta: Path, columna: Sequence[str]) -> list[str]:
    """Las celdas de una columna, con los ceros iniciales que les ponga su formato."""
    vistas: dict[str, set[str]] = {celda: set() for celda in columna if isinstance(celda, Guardado)}
    if vistas:
        for valor, vista in _numeros_a_la_vista(ruta):
            vistas.get(valor, set()).add(vista)
    for valor, formas in vistas.items():
        if len(formas) != 1 or not re.fullmatch(r"0*\d{1,15}", next(iter(formas))):
            raise ErrorDeDatos(
                f"En «{ruta}», el identificador {valor} está guardado como número y no puedo "
                f"saber cómo se ve. {_COMO_TEXTO}"
            )
    for celda in columna:
        if re.fullmatch(r"\d[.,]?\d*E\+\d+", celda.strip()):
            raise ErrorDeDatos(
                f"En «{ruta}», «{celda}» perdió cifras al guardarse en notación científica. "
                "Da a esa columna formato de texto, o usa el archivo xlsx."
            )
    return [min(vistas[celda]) if isinstance(celda, Guardado) else celda for celda in columna]


def _numeros_a_la_vista(ruta: Path) -> Iterator[tuple[str, str]]:
    """Cada número de un xlsx o un ods, y cómo se ve; de un xls, ninguno."""
    if not zipfile.is_zipfile(ruta):
        return
    with zipfile.ZipFile(ruta) as libro:
        if "content.xml" not in libro.namelist():
            yield from _en_xlsx(ruta)
            return
        for _, celda in iterparse(libro.open("content.xml")):
            if valor := celda.get(_VALOR_EN_ODS):
                yield valor.removesuffix(".0"), "".join(celda.itertext()).strip() or valor


def _en_xlsx(ruta: Path) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    with ruta.open("rb") as archivo:
        hojas = load_workbook(archivo, read_only=True, data_only=True).worksheets
        for hoja in (hoja for hoja in hojas if hoja.sheet_state == "visible"):
            hoja.reset_dimensions()
            for celda in (c for fila in hoja.iter_rows() for c in fila):
                if isinstance(celda.value, int | float):
                    valor, formato = repr(celda.value).removesuffix(".0"), celda.number_format
                    ceros = re.fullmatch(r"general|@|#*(0*)", formato.lower())
                    yield valor, valor.zfill(len(ceros[1] or "")) if ceros else ""
