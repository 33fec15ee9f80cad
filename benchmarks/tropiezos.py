"""Qué parte de unas respuestas equivocadas recibe un mensaje específico.

    python benchmarks/tropiezos.py respuestas.json [más.json …]

Cada archivo lleva de un número de ejercicio a sus respuestas equivocadas:

    {"2.3": [{"valor": [1.5, 0.2], "error": "dividió entre n"},
             {"codigo": "def respuesta(x, y): ...", "error": "no restó la media"}]}

Un `codigo` se ejecuta, con `np` y `mc` a mano, y debe definir `respuesta`. Si el mensaje es además
cierto lo decide quien lo lea junto a `error`.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from medir import tabla

import minicuadrados as mc
from minicuadrados.aula.practica import pregunta_de, veredicto
from minicuadrados.aula.preguntas import Opcion, Veredicto

GENERICO, APROBADA = "genérico", "aprobada"


def valor_de(caso: dict[str, Any]) -> Any:
    if "codigo" not in caso:
        return caso["valor"]
    espacio = {"np": np, "mc": mc}
    exec(caso["codigo"], espacio)
    return espacio["respuesta"]


def clase_de(numero: str, juicio: Veredicto) -> str:
    if juicio.estado == "correcta":
        return APROBADA
    if isinstance(pregunta_de(numero), Opcion):
        return "opción"
    return juicio.causa or ("previsto" if juicio.estado == "tropiezo" else GENERICO)


def juzgar(rutas: list[str], cuenta: Counter[str]) -> Iterator[list[object]]:
    for ruta in rutas:
        for numero, casos in json.loads(Path(ruta).read_bytes()).items():
            for caso in casos:
                juicio = veredicto(numero, valor_de(caso))
                cuenta[clase := clase_de(numero, juicio)] += 1
                yield [numero, caso.get("error", ""), clase, juicio.mensaje]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    cuenta: Counter[str] = Counter()
    tabla("Veredictos", ["Ejercicio", "Error", "Clase", "Mensaje"], juzgar(sys.argv[1:], cuenta))
    tabla("Clases", ["Clase", "Respuestas"], map(list, cuenta.most_common()))
    # Toda opción equivocada tiene su mensaje: contarlas infla la cifra.
    for titulo, total in (
        ("Todas", cuenta.total()),
        ("Sin opciones", cuenta.total() - cuenta["opción"]),
    ):
        buenas = total - cuenta[GENERICO] - cuenta[APROBADA]
        print(
            f"\n{titulo}: {buenas} de {total} con mensaje específico ({buenas / (total or 1):.0%})."
        )
