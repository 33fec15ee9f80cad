"""Columnas separadas por espacios, donde un espacio también puede ser parte de una celda."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from minicuadrados.datos.formas import TEXTO, con_valor, es_valor, tipo
from minicuadrados.errores import ErrorDeDatos

# Una palabra lleva consigo su unidad entre paréntesis; un número, su % o su $.
_PALABRA = re.compile(
    r'"[^"]*"|(?:[#$] (?=\S))?[^ \t]+'
    r"(?:(?<![)\]]) (?:\([^()]{1,20}\)|\[[^][]{1,20}\])|(?<=\d) (?:[%€]|[AP]M\b))?"
)
_FRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")  # termina con dos espacios seguidos
Tramos = list[tuple[int, int]]


def palabras(linea: str, patron: re.Pattern[str] = _PALABRA) -> list[str]:
    """Las celdas de una línea.

    >>> palabras('t (s)  "San Luis" 1,5')
    ['t (s)', 'San Luis', '1,5']
    """
    return [celda.strip('"').strip() for celda in patron.findall(linea)]


def partidor(muestra: list[str]) -> tuple[Callable[[str], list[str]], int]:
    """Cómo partir las líneas de un texto, y cuántas palabras tiene una si cada una es una celda.

    Si a una línea le faltan o le sobran celdas, se colocan por su posición.
    """
    patron, modelos = _elegir_patron([linea for linea in muestra if linea[:1] != "#"])
    if not modelos:
        return palabras, -1
    ancho = len(palabras(modelos[0], patron))
    tramos = _tramos(modelos, patron) if ancho < 200 else []  # nadie alinea tantas columnas
    otro = _FRASE if patron is _PALABRA else _PALABRA

    def partir(linea: str) -> list[str]:
        fila = palabras(linea, patron)
        if len(fila) == ancho or not fila:
            return fila
        alterna = palabras(linea, otro)
        if len(alterna) == ancho and not any(map(_son_varios, alterna)):
            return alterna
        return (tramos and not linea.startswith("#") and _colocar(linea, tramos)) or fila

    return partir, ancho if all(palabras(t, patron) == t.split() for t in modelos) else -1


def _elegir_patron(lineas: list[str]) -> tuple[re.Pattern[str], list[str]]:
    """Si las columnas se separan con un espacio o con dos, y las líneas que lo prueban."""
    sueltas, juntas = _modelos(lineas, _PALABRA), _modelos(lineas, _FRASE)
    if not juntas or 2 * len(juntas) < len(sueltas):
        return _PALABRA, sueltas
    if not sueltas or palabras(sueltas[0]) == palabras(sueltas[0], _FRASE):
        return (_PALABRA, sueltas) if len(sueltas) >= len(juntas) else (_FRASE, juntas)
    # «1 200» puede ser un número o dos: lo decide el encabezado.
    arriba = lineas[: min(lineas.index(sueltas[0]), lineas.index(juntas[0]))]
    encabezado = next((linea for linea in reversed(arriba) if linea.strip()), "")
    for ancho in (len(palabras(encabezado, _FRASE)), len(palabras(encabezado))):
        if ancho == len(palabras(juntas[0], _FRASE)):
            return _FRASE, juntas
        if ancho == len(palabras(sueltas[0])):
            return _PALABRA, sueltas
    if all(map(es_valor, palabras(sueltas[0]))):
        raise ErrorDeDatos(
            f"En «{sueltas[0].strip()[:60]}» no se sabe si un espacio separa miles o columnas. "
            "Añade arriba una fila con un nombre de una palabra para cada columna."
        )
    return _FRASE, juntas


def _modelos(lineas: list[str], patron: re.Pattern[str]) -> list[str]:
    """Las líneas de datos a las que no les falta ninguna celda."""
    filas = {linea: palabras(linea, patron) for linea in lineas}
    datos = [t for t in lineas if len(filas[t]) > 1 and con_valor(filas[t])]
    datos = [t for t in datos if not any(map(_son_varios, filas[t]))]
    sin_prosa = [t for t in datos if 2 * list(map(tipo, filas[t])).count(TEXTO) < len(filas[t])]
    if 2 * len(sin_prosa) > len(datos):
        datos = sin_prosa
    veces = Counter(len(filas[t]) for t in datos)
    frecuentes = [ancho for ancho in veces if 4 * veces[ancho] > max(veces.values())]
    return [t for t in datos if len(filas[t]) == max(frecuentes)]


def _son_varios(celda: str) -> bool:
    """Si la celda es en realidad el final de una columna y el número de la siguiente."""
    return " " in celda and tipo(celda) == TEXTO and all(map(es_valor, celda.split()))


def _tramos(modelos: list[str], patron: re.Pattern[str]) -> Tramos:
    """De dónde a dónde va cada columna; nada, si el texto no está alineado."""
    lugares = [[m.span() for m in patron.finditer(linea.expandtabs())] for linea in modelos]
    tramos = [(min(a for a, _ in c), max(b for _, b in c)) for c in zip(*lugares, strict=False)]
    separados = all(a[1] < b[0] for a, b in pairwise(tramos))
    return tramos if separados and any("  " in linea for linea in modelos) else []


def _colocar(linea: str, tramos: Tramos) -> list[str]:
    """Cada palabra en la columna que tiene debajo; nada, si algún valor no cae en una sola."""
    fila = [""] * len(tramos)
    for palabra in _PALABRA.finditer(linea.expandtabs()):
        comunes = [min(b, palabra.end()) - max(a, palabra.start()) for a, b in tramos]
        j = comunes.index(max(comunes))
        if es_valor(palabra[0]) and sum(c > 0 for c in comunes) != 1:
            return []
        fila[j] = f"{fila[j]} {palabra[0]}".strip()
    frase = len(_FRASE.findall(linea)) == 1 and " " in linea.strip()
    return [linea.strip()] if frase and not con_valor(fila) else fila
