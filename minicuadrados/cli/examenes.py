"""Las órdenes `examen` y `cuestionario`."""

import argparse
from typing import Any

from minicuadrados.cli.opciones import con_salida, nueva, ruta

_SEMILLA = "texto que cambia los datos; sin él, cualquiera puede generar las claves"


def registrar(ordenes: Any) -> None:
    orden = nueva(ordenes, "examen", "escribe exámenes para imprimir, con sus claves", _SEMILLA)
    orden.add_argument("--versiones", type=int, default=1, metavar="N", help="por omisión, 1")
    orden.add_argument(
        "--temas",
        nargs="+",
        action="extend",
        metavar="TEMA",
        help="un problema por cada tema de mc.practicar; por omisión, recta parabola multiple",
    )
    con_salida(orden, "DIR", "examenes")
    _notacion(orden)
    orden.set_defaults(orden=examen)

    orden = nueva(ordenes, "cuestionario", "escribe un banco de preguntas para Moodle", _SEMILLA)
    orden.add_argument(
        "tarea", metavar="TAREA", help="de 1 a 5, un archivo .py o un tema de mc.practicar"
    )
    orden.add_argument("--variantes", type=int, default=30, metavar="N", help="por omisión, 30")
    con_salida(orden, "XML", "banco.xml")
    _notacion(orden)
    orden.set_defaults(orden=cuestionario)


def _notacion(orden: argparse.ArgumentParser) -> None:
    ayuda = "con libro: n puntos, Sr y r con signo"
    orden.add_argument("--notacion", choices=("curso", "libro"), default="curso", help=ayuda)


def _comunes(opciones: argparse.Namespace) -> dict[str, Any]:
    return {n: getattr(opciones, n) for n in ("salida", "semilla", "sobrescribir", "notacion")}


def examen(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.examen import TEMAS_POR_OMISION, escribir_examenes

    # PowerShell y quien lee la ayuda pueden separar los temas con comas.
    temas = " ".join(opciones.temas or TEMAS_POR_OMISION).replace(",", " ").split()
    rutas = escribir_examenes(opciones.versiones, cuales=temas, **_comunes(opciones))
    print("\n".join(map(str, rutas)))


def cuestionario(opciones: argparse.Namespace) -> None:
    from minicuadrados.aula.cuestionario import escribir_cuestionario

    cual = str(ruta(opciones.tarea))
    omitidas = escribir_cuestionario(cual, opciones.variantes, **_comunes(opciones))
    print(opciones.salida)
    for nombre, causa in omitidas.items():
        print(f"No se convirtió la pregunta «{nombre}»: {causa}.")
    print(
        "Impórtalo en el banco de preguntas, como XML de Moodle, y añade al cuestionario una "
        "pregunta aleatoria de su categoría."
    )
