"""Qué escribió el docente en una tabla de la versión 0.1.0, que no tiene la columna `control`.

Lo que puso entonces el programa consta en los comentarios que dejó junto a la tabla.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from minicuadrados.aula.archivos import decimal_de
from minicuadrados.aula.calificacion.fila import Fila, sobre_cien

_CABECERA = re.compile(r"^Archivo: (.*)\nAlumno: .*\nNota: (\d+)/100$", re.M)
_PREGUNTA = re.compile(r"^Pregunta (\d+) \(\w+\): (\d+) de \d+$", re.M)
_CERO_DUDOSO = "No sé si el 0 de {} lo pusiste tú, y lo conservo. Vacía la celda para calcularlo."


def leer_comentarios(carpeta: Path) -> dict[str, dict[str, str]]:
    """La nota y los puntos que el programa dio a cada archivo."""
    textos = (r.read_text(encoding="utf-8-sig", errors="replace") for r in carpeta.glob("*.txt"))
    return {
        cabecera[1]: {"nota": cabecera[2]} | {f"p{i}": v for i, v in _PREGUNTA.findall(texto)}
        for texto in textos
        if (cabecera := _CABECERA.search(texto))
    }


def heredar(fila: Fila, comentarios: Mapping[str, dict[str, str]]) -> set[str]:
    """Las columnas que se conservan: las tecleadas, y los puntos que ahora bajarían.

    Sin su comentario no se sabe quién puso un cero: mientras el archivo sea el mismo se conserva,
    y queda un reparo en la nota.
    """
    columnas, archivo = fila.nota.columnas, fila.texto("archivo")
    puntos = {columna: decimal_de(fila[columna]) for columna in columnas}
    bajarian = {c for c, r in columnas.items() if (puntos[c] or 0) > (r.puntos or 0)}
    if archivo in comentarios:
        return fila.distintas(comentarios[archivo]) | bajarian
    ceros = [c for c, r in columnas.items() if puntos[c] == 0 and r.puntos]
    if ceros and archivo == fila.nota.archivo:
        fila.nota.reparos.append(_CERO_DUDOSO.format(", ".join(ceros)))
        bajarian.update(ceros)
    # Lo que pudo poner el programa: cada pregunta valía todo o nada, y las abiertas, nada.
    maximos = {c: r.maximo for c, r in columnas.items() if r.estado != "abierta"}
    supuestos = {c: str(maximo if puntos[c] else 0) for c, maximo in maximos.items()}
    supuestos["nota"] = sobre_cien((puntos[c] for c in maximos), sum(maximos.values()))
    return fila.distintas(supuestos) | bajarian
