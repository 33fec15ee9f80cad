"""Qué separa las columnas de un texto."""

import csv
import re
from collections import Counter
from statistics import mode

from minicuadrados.datos.alineado import palabras
from minicuadrados.datos.formas import (
    TEXTO,
    Filas,
    con_valor,
    es_comentario,
    es_valor,
    llenas,
    tipo,
)
from minicuadrados.errores import ErrorDeDatos

ESPACIOS, _NINGUNO = " ", "\0"
_SEPARADORES = "\t;|, "  # del más seguro al que más aparece dentro de una celda
LINEA_SEP = re.compile(r'"?sep=(.)"?[,;\t ]*[\r\n]', re.IGNORECASE)


def elegir_separador(texto: str, decimal: str | None = None) -> str:
    r"""El separador que deja más líneas partidas en valores limpios.

    >>> [elegir_separador(t) for t in ("1,5;2,5\n2,5;3", "1,5 2,5\n2,5 3,1", "1.5,2\n2.5,3")]
    [';', ' ', ',']
    """
    if declarado := LINEA_SEP.match(texto):
        return declarado[1]
    lineas = _muestra(texto)
    cortes = {s: [_cortar(t, s) for t in lineas] for s in _SEPARADORES if s in "".join(lineas)}
    puntos = {s: _puntos(filas, s) for s, filas in cortes.items()}
    # Los títulos y las notas dan puntos sueltos a la coma y al espacio: no gana el máximo, sino
    # el más seguro que se le acerque.
    buenos = [s for s in cortes if puntos[s] > 0 and 2 * puntos[s] >= max(puntos.values())]
    if not buenos:
        return _separador_sin_numeros(lineas, cortes)
    if buenos[0] == "\t" and puntos.get(ESPACIOS, 0) > puntos["\t"]:  # a mano, unos u otros
        ancho = len(cortes["\t"][_primera_de_datos(cortes["\t"])])
        sin_tabulador = (palabras(linea) for linea in lineas if "\t" not in linea)
        if any(con_valor(fila) == len(fila) == ancho for fila in sin_tabulador):
            return ESPACIOS
    if buenos[0] != "," or _tiene_encabezado(cortes[","]):
        return buenos[0]
    # Sin nombres que lo confirmen, la coma puede ser la de los decimales.
    if ESPACIOS in buenos:
        if decimal == "," or _tiene_encabezado(cortes[ESPACIOS]) or puntos[ESPACIOS] > puntos[","]:
            return ESPACIOS
        raise ErrorDeDatos(
            f"No se sabe si las columnas de «{lineas[-1][:60]}» se separan con comas o con "
            'espacios. Pasa separador="," o separador=" ".'
        )
    inicio = _primera_de_datos(cortes[","])
    if any(tipo(linea.strip()) == TEXTO for linea in lineas[inicio:]):
        return ","
    if inicio and not decimal and not es_comentario(lineas[inicio - 1]):
        raise ErrorDeDatos(
            f"Bajo «{lineas[inicio - 1][:60]}», «{lineas[inicio]}» puede ser un número o dos "
            'columnas. Pasa decimal="," si es un número, o separador="," si son dos.'
        )
    return _NINGUNO if decimal == "," else ","


def _muestra(texto: str) -> list[str]:
    """Las primeras líneas y otras salteadas, hasta pasar de la doscientos."""
    lineas = [t[:50_000] for t in texto.splitlines() if t.strip(" \t,;")]
    lineas = [t for t in lineas if not t.startswith("# ")] or lineas
    return lineas[:20] + lineas[20 :: len(lineas) // 30 + 1]


def _cortar(linea: str, separador: str) -> list[str]:
    if separador == ESPACIOS:
        return palabras(linea)
    celdas = next(csv.reader([linea], delimiter=separador, skipinitialspace=True))
    return [celda.strip() for celda in celdas]


def _puntos(filas: Filas, separador: str) -> int:
    """Diez puntos por cada fila del ancho más común; uno, si quedó mal cortada."""
    por_ancho: Counter[int] = Counter()
    for fila in filas:
        if con_valor(fila) and llenas(fila) > 1 and not es_comentario(fila[0]):
            sucia = any(_mal_cortada(c, separador) for c in fila if tipo(c) == TEXTO)
            por_ancho[con_valor(fila) if separador == ESPACIOS else len(fila)] += 1 if sucia else 10
    if separador == ESPACIOS and not _tiene_encabezado(filas):
        del por_ancho[1]  # «Alumno 1» es una celda, no dos
    return max(por_ancho.values(), default=0)


def _mal_cortada(celda: str, separador: str) -> bool:
    """«5 2» o «5;2» son restos de dos números; «Yuc.;20» conserva un separador más seguro."""
    mas_seguros = _SEPARADORES.partition(separador)[0]
    trozos = re.findall(r"[^\s,;|]+", celda)
    return any(s in celda for s in mas_seguros) or all(map(es_valor, trozos))


def _primera_de_datos(filas: Filas) -> int:
    """La posición de la primera fila con valores que tiene el ancho más común."""
    anchos = [len(fila) if con_valor(fila) else 0 for fila in filas]
    return anchos.index(mode(filter(None, anchos))) if any(anchos) else 0


def _tiene_encabezado(filas: Filas) -> bool:
    i = _primera_de_datos(filas)
    return i > 0 and len(filas[i - 1]) == len(filas[i])


def _separador_sin_numeros(lineas: list[str], cortes: dict[str, Filas]) -> str:
    """Sin números que guíen, el que parte casi todas las líneas; «Pérez, Ana» queda entero."""
    for separador, filas in cortes.items():
        partidas = [t for t, fila in zip(lineas, filas, strict=True) if len(fila) > 1]
        nombres = separador == "," and "," not in lineas[0] and all(", " in t for t in partidas)
        if separador != ESPACIOS and 2 * len(partidas) > len(lineas) and not nombres:
            return separador
    return _NINGUNO
