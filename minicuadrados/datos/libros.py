"""Las hojas de un libro xlsx, xls u ods, medidas antes de expandirlas en memoria.

calamine reserva todo el rectángulo entre A1 y la última celda. Para que una nota en Z1048576 no
cueste un gigabyte, las filas y las columnas vacías se quitan antes, y cada una conserva su número.
"""

import io
import re
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import time, timedelta
from functools import partial
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from minicuadrados.datos.opciones import letras_de_columna, numero_de_columna
from minicuadrados.datos.rejilla import Rejilla, de_columnas
from minicuadrados.errores import ErrorDeDatos

Libro = dict[str, Callable[[], Rejilla]]  # las hojas visibles; cada una se lee al pedirla
Numeracion = dict[int, int]  # de cada fila o columna que se conserva, a su nuevo número
_MAX_CELDAS = 10_000_000
_MAX_EXPANDIDO = 600_000_000  # bytes
_HOLGURA = 200_000  # celdas de una hoja que no merece la pena compactar
GUARDALO = "Ábrelo en tu hoja de cálculo y guárdalo como xlsx o CSV."
_FALLOS = CalamineError, BadZipFile, zlib.error, SyntaxError, ValueError, LookupError, RuntimeError
_CELDA = re.compile(rb"""(<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["'])([A-Za-z]+)(\d+)(?=[^<>]*[^/]>|.>)""")
_SIN_LUGAR = re.compile(rb"<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=)")
_COMPARTIDA = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d+)""")
_DIMENSIONES = re.compile(rb"(?s)\x00\x02\x0e\x00(...\0...\0....)\0\0")  # un registro de xls


def limitar_bytes(tamano: int, nombre: str, limite: int = _MAX_EXPANDIDO) -> None:
    """Rechaza lo que ocupa más del límite."""
    if tamano > limite:
        raise ErrorDeDatos(
            f"{nombre} es demasiado grande: ocupa {tamano / 1e6:.0f} MB y el límite es de "
            f"{limite / 1e6:.0f} MB. Guarda solo las filas y columnas que necesites."
        )


def _limitar_celdas(celdas: int) -> None:
    if celdas > _MAX_CELDAS:
        raise ErrorDeDatos(
            f"El libro es demasiado grande: abarca {celdas} celdas o más, y el límite es de "
            f"{_MAX_CELDAS}. Copia solo la tabla a un libro nuevo."
        )


def abrir_libro(datos: bytes, nombre: str) -> Libro:
    """Las hojas visibles del libro, por su nombre."""
    try:
        if not datos.startswith(b"PK"):
            medidas = (struct.unpack("<IIHH", d) for d in _DIMENSIONES.findall(datos))
            _limitar_celdas(sum(f * c for _, f, _, c in medidas if f <= 2**16 and c <= 256))
            return _con_calamine(datos, {}, {})
        paquete = ZipFile(io.BytesIO(datos))
        limitar_bytes(sum(p.file_size for p in paquete.infolist()), f"{nombre}, descomprimido,")
        if "content.xml" in paquete.namelist():
            return dict(_hojas_de_ods(paquete))
        return _con_calamine(*_xlsx_compacto(paquete, datos))
    except ErrorDeDatos:
        raise
    except _FALLOS:
        raise ErrorDeDatos(
            f"{nombre} es binario, pero no un libro xlsx, xls u ods legible: puede estar dañado, "
            f"comprimido o protegido con contraseña. {GUARDALO}"
        ) from None


def _numerar(usadas: Iterable[int]) -> Numeracion:
    """Se conservan las primeras, las usadas y la que sigue a cada una, que marca el hueco."""
    usadas = set(usadas)
    todas = {*range(1, 30), *usadas, *(k + 1 for k in usadas)}
    ultima = max(usadas, default=0)
    return {k: nuevo for nuevo, k in enumerate(sorted(todas), 1) if k <= ultima}


def _xlsx_compacto(paquete: ZipFile, datos: bytes) -> tuple[bytes, Numeracion, Numeracion]:
    """El libro, con sus celdas acercadas si están dispersas, y las filas y columnas que quedan."""
    partes = {nombre: paquete.read(nombre) for nombre in paquete.namelist()}
    hojas = {nombre: xml for nombre, xml in partes.items() if b"sheetData" in xml}
    textos = next((xml for n, xml in partes.items() if n.lower().endswith("strings.xml")), b"")
    largos = list(map(len, re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si\s*/>", textos)))
    usos = (largos[int(k)] for xml in hojas.values() for k in _COMPARTIDA.findall(xml))
    limitar_bytes(sum(usos), "El texto del libro")
    usadas = [_usadas(xml) for xml in hojas.values()]
    if all(max(f) * max(c) <= _HOLGURA + 2 * len(f) * len(c) for f, c in usadas):
        _limitar_celdas(max(max(f) * max(c) for f, c in usadas))
        return datos, {}, {}
    filas, columnas = (_numerar(set().union(*ejes)) for ejes in zip(*usadas, strict=True))
    if any(map(_SIN_LUGAR.search, hojas.values())):  # no se pueden mover
        _limitar_celdas(max(filas) * max(columnas))
        return datos, {}, {}
    _limitar_celdas(max(filas[max(f)] * columnas[max(c)] for f, c in usadas))

    def mover(celda: re.Match[bytes]) -> bytes:
        columna = columnas[numero_de_columna(celda[2].decode().upper())]
        return celda[1] + f"{letras_de_columna(columna)}{filas[int(celda[3])]}".encode()

    with ZipFile(compacto := io.BytesIO(), "w") as nuevo:
        for nombre, xml in partes.items():
            nuevo.writestr(nombre, _CELDA.sub(mover, xml) if nombre in hojas else xml)
    return compacto.getvalue(), filas, columnas


def _usadas(xml: bytes) -> tuple[set[int], set[int]]:
    """Las filas y las columnas con algo. Una celda sin dirección va tras la anterior."""
    lugares = _CELDA.findall(xml)
    filas = {1, *map(int, {lugar[2] for lugar in lugares})}
    letras = {lugar[1] for lugar in lugares}
    columnas = {1, *(numero_de_columna(c.decode().upper()) for c in letras)}
    if _SIN_LUGAR.search(xml):
        lineas = re.split(rb"<(?:\w+:)?row\b", xml)
        filas.add(len(lineas) + max(map(int, re.findall(rb"""\sr=["'](\d+)""", xml)), default=0))
        columnas.add(max(columnas) + max(len(_SIN_LUGAR.findall(linea)) for linea in lineas))
    return filas, columnas


def _con_calamine(datos: bytes, filas: Numeracion, columnas: Numeracion) -> Libro:
    libro = CalamineWorkbook.from_filelike(io.BytesIO(datos))

    def hoja(nombre: str) -> Rejilla:
        try:
            leida = libro.get_sheet_by_name(nombre, load_merged_cells=True)
        except CalamineError as error:
            raise ErrorDeDatos(f"La hoja «{nombre}» está dañada ({error}). {GUARDALO}") from None
        combinadas = [] if filas else leida.merged_cell_ranges
        return _rejilla(leida.to_python(skip_empty_area=False), filas, columnas, combinadas)

    visibles = [h.name for h in libro.sheets_metadata if h.visible == SheetVisibleEnum.Visible]
    return {nombre: partial(hoja, nombre) for nombre in visibles}


def _rejilla(celdas: Any, filas: Numeracion, columnas: Numeracion, combinadas: Any) -> Rejilla:
    """Una celda combinada hacia abajo vale para todas sus filas si encabeza sus repeticiones."""
    for (i, j), (ultima, _) in sorted(combinadas, key=lambda c: c[0][1]):
        debajo = [fila for fila in celdas[i + 1 : ultima + 1] if j < len(fila)]
        medidas = [k for fila in debajo for k, c in enumerate(fila) if isinstance(c, float)]
        for fila in debajo if medidas and j < max(medidas) else []:
            fila[j] = celdas[i][j]
    rejilla = de_columnas([list(map(_celda, columna)) for columna in zip(*celdas, strict=True)])
    ancho, alto = rejilla.tipos.shape
    numeros = np.array([*filas][:alto], int), np.array([*columnas][:ancho], int)
    return replace(rejilla, filas=numeros[0], columnas=numeros[1]) if filas else rejilla


def _celda(celda: object) -> str | float:
    """Una hora se escribe como se tecleó: quien anota 1:30 puede estar contando minutos."""
    if type(celda) in (str, float, int):
        return celda  # type: ignore[return-value]
    if isinstance(celda, time):
        celda = timedelta(0, celda.second, celda.microsecond, 0, celda.minute, celda.hour)
    if isinstance(celda, timedelta) and celda.days >= 0:
        minutos, s = divmod(celda.total_seconds(), 60)
        return f"{minutos // 60:.0f}:{minutos % 60:02.0f}" + (f":{s:09.6f}" if s else "")
    return str(celda)


def _hojas_de_ods(paquete: ZipFile) -> Iterator[tuple[str, Callable[[], Rejilla]]]:
    """Un ods puede repetir una celda un millón de veces: se cuentan antes de copiarlas."""
    ocultos, estilo, lugares, combinadas, fila, cuenta, letras = set(), "", [], [], 1, 0, 0
    for _, nodo in ElementTree.iterparse(paquete.open("content.xml")):
        clase, campos = nodo.tag.rpartition("}")[2], _campos(nodo)
        if clase == "style" and any(_campos(hijo).get("display") == "false" for hijo in nodo):
            ocultos.add(campos.get("name", estilo))
        elif clase == "table-row":
            filas, columna = range(fila, fila + int(campos.get("number-rows-repeated", 1))), 1
            for celda in nodo:
                suyos = _campos(celda)
                columnas = range(columna, columna + int(suyos.get("number-columns-repeated", 1)))
                if (valor := _valor_de_ods(celda, suyos)) != "":
                    lugares.append((filas, columnas, valor))
                    _limitar_celdas(cuenta := cuenta + len(filas) * len(columnas))
                    letras += len(filas) * len(columnas) * len(str(valor))
                    limitar_bytes(letras, "El texto del libro")
                if (alto := int(suyos.get("number-rows-spanned", 1))) > 1 and valor != "":
                    combinadas.append((fila, columna, alto))
                columna = columnas.stop
            fila = filas.stop
            nodo.clear()
        elif clase == "table":
            if campos.get("style-name") not in ocultos:
                yield campos.get("name", ""), partial(_hoja_de_ods, lugares, combinadas)
            lugares, combinadas, fila = [], [], 1


def _hoja_de_ods(lugares: list[Any], combinadas: list[tuple[int, int, int]]) -> Rejilla:
    filas, columnas = (_numerar(k for lugar in lugares for k in lugar[eje]) for eje in (0, 1))
    _limitar_celdas(len(filas) * len(columnas))
    celdas = np.full((len(filas), len(columnas)), "", object)
    for f, c, valor in lugares:
        celdas[filas[f[0]] - 1 : filas[f[-1]], columnas[c[0]] - 1 : columnas[c[-1]]] = valor
    unidas = [((filas[i] - 1, columnas[j] - 1), (filas[i] + n - 2, 0)) for i, j, n in combinadas]
    return _rejilla(celdas.tolist(), filas, columnas, unidas)


def _campos(nodo: ElementTree.Element) -> dict[str, str]:
    return {nombre.rpartition("}")[2]: valor for nombre, valor in nodo.attrib.items()}


def _valor_de_ods(celda: ElementTree.Element, campos: dict[str, str]) -> Any:
    if "value" in campos and campos.get("value-type") != "error":
        return float(campos["value"])
    if reloj := re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", campos.get("time-value", "")):
        return timedelta(hours=int(reloj[1]), minutes=int(reloj[2]), seconds=float(reloj[3]))
    parrafos = ("".join(p.itertext()) for p in celda if p.tag.endswith("}p"))
    return campos.get("date-value") or " ".join(parrafos)
