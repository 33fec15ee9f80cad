"""Lo que el cuaderno del alumno sabe de su tarea: los datos y la forma de cada respuesta.

No lleva claves, tropiezos ni semilla. Va comprimido en la primera celda, para ocupar poco.
"""

import base64
import json
import zlib
from typing import Any

import numpy as np

from minicuadrados.aula.archivos import firma
from minicuadrados.aula.preguntas import Funcion, Pregunta
from minicuadrados.aula.tarea import Tarea
from minicuadrados.errores import ErrorDeDatos

Pauta = dict[str, Any]


def pauta_de(tarea: Tarea, nombre_tarea: str, alumno: str) -> Pauta:
    """La pauta de un alumno."""
    preguntas = {
        nombre: {
            "molde": tarea.moldes[nombre],
            "casos": pregunta.entradas(),
            "pruebas": firma_de_pruebas(pregunta),
            "vigilada": isinstance(pregunta, Funcion) and bool(pregunta.atajos),
        }
        for nombre, pregunta in tarea.preguntas.items()
    }
    ficha = {"tarea": nombre_tarea, "alumno": alumno, "huella": tarea.huella}
    return {"ficha": ficha, "datos": dict(tarea.datos), "preguntas": preguntas}


def firma_de_pruebas(pregunta: Pregunta) -> str:
    """Delata a una función que se probó con otros argumentos; ignora el ruido de redondeo."""
    if pregunta.entradas() is None:
        return ""
    texto = json.dumps(_a_json(pregunta.entradas()))
    return firma(repr(json.loads(texto, parse_float=lambda numero: f"{float(numero):.9g}")))


def empacar(valor: Any) -> str:
    """Un literal de Python con el valor dentro.

    >>> desempacar(eval(empacar({"casos": [(np.array([1.5]), 2)]})))
    {'casos': [(array([1.5]), 2)]}
    """
    comprimido = zlib.compress(json.dumps(_a_json(valor)).encode("ascii"))
    return f'"{base64.b64encode(comprimido).decode()}"'


def desempacar(texto: str) -> Any:
    """El valor que guardó `empacar`."""
    try:
        return json.loads(zlib.decompress(base64.b64decode(texto)), object_hook=_de_json)
    except (ValueError, zlib.error) as error:
        raise ErrorDeDatos(
            "Esta celda cambió por accidente. Deshaz el cambio o cópiala del cuaderno original."
        ) from error


def _a_json(valor: Any) -> Any:
    match valor:
        case np.ndarray():
            return {"<arreglo>": valor.tolist()}
        case np.generic():
            return valor.item()
        case tuple():
            return {"<tupla>": [_a_json(parte) for parte in valor]}
        case list():
            return [_a_json(parte) for parte in valor]
        case dict():
            return {nombre: _a_json(parte) for nombre, parte in valor.items()}
    return valor


def _de_json(datos: dict[str, Any]) -> Any:
    if "<arreglo>" in datos:
        return np.array(datos["<arreglo>"])
    return tuple(datos["<tupla>"]) if "<tupla>" in datos else datos
