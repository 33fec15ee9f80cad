"""Los datos tal como vienen en un enunciado, que no son una tabla, puestos en columnas."""

import re
from itertools import zip_longest

_PUNTO = re.compile(r"\(([-−+\d.,;eE\s]+)\)")
_ENTRE_PUNTOS = re.compile(r"[\s,;.\[\]{}ye]*")
_SERIE = re.compile(r"(?:([^\W\d][^=:\t;]*?)\s*[=:]\s*)?[\[({]?([-−+\d.,;eE\s]+?)[\])}]?[;.]?")


def en_columnas(texto: str) -> str:
    r"""Reconoce una lista de puntos, y un renglón por variable. Lo demás queda igual.

    >>> en_columnas("(1, 2), (3, 5) y (4, 7)"), en_columnas("t = [1, 3, 4]\nv = [2, 5, 7]")
    ('1\t2\n3\t5\n4\t7', 't\tv\n1\t2\n3\t5\n4\t7')
    """
    if _PUNTO.search(texto) and _ENTRE_PUNTOS.fullmatch(_PUNTO.sub("", texto)):
        return "\n".join("\t".join(_valores(punto)) for punto in _PUNTO.findall(texto))
    renglones = [renglon.strip() for renglon in texto.splitlines() if renglon.strip()]
    series = [serie for r in renglones if (serie := _SERIE.fullmatch(r))]
    if len(series) < max(len(renglones), 2):
        return texto
    nombres, valores = [serie[1] for serie in series], [_valores(serie[2]) for serie in series]
    if not any(nombres) and len(series) == 2 and min(map(len, valores)) > 2:
        nombres = ["x", "y"]  # Como tabla, serían solo dos puntos.
    if not all(nombres):
        return texto
    return "\n".join(map("\t".join, [nombres, *zip_longest(*valores, fillvalue="")]))


def _valores(lista: str) -> list[str]:
    """Una coma pegada a dos cifras solo separa si no hay otro separador."""
    lista = lista.strip(", ")
    for separador in (r" *[;\t] *", r",?\s+"):
        if len(valores := re.split(separador, lista)) > 1:
            return valores
    return lista.split(",")
