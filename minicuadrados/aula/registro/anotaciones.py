"""Cómo viaja una respuesta dentro de las salidas del cuaderno.

Va como JSON en base64, en un atributo del HTML que el alumno ve. JupyterLab, Colab y VS Code
guardan ese texto tal cual; con los metadatos y los tipos MIME propios, cada uno hace lo suyo.
"""

import base64
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from minicuadrados.aula.azar import clave
from minicuadrados.aula.respuestas import Respuesta, sin_responder

ATRIBUTO = "data-minicuadrados-1"  # El número es la versión del formato.
PAQUETE = re.compile(rf'{ATRIBUTO}="([A-Za-z0-9+/=]+)"')
_MAX_ERROR = 300  # caracteres


class Ficha(NamedTuple):
    """De qué tarea y de quién es un cuaderno; `huella` resume sus datos."""

    tarea: str
    alumno: str
    huella: str

    @property
    def quien(self) -> tuple[str, str]:
        return self.tarea, clave(self.alumno)

    @staticmethod
    def de_json(datos: Any) -> "Ficha | None":
        """La ficha de un diccionario cualquiera, si lo es."""
        campos = [datos.get(campo) for campo in Ficha._fields] if isinstance(datos, dict) else [0]
        return Ficha(*campos) if all(isinstance(c, str) and len(c) < 500 for c in campos) else None


@dataclass(frozen=True)
class Anotacion:
    """Lo que valía una respuesta tras ejecutar la `celda` que tiene esa firma.

    `pruebas` es la firma de los argumentos con que se llamó a una función; `error`, el que detuvo
    la celda; `cambiados`, los datos del enunciado que para entonces tenían otro valor.
    """

    valor: Sequence[Respuesta]
    celda: str
    momento: float = 0
    pruebas: str = ""
    error: str = ""
    cambiados: Sequence[str] = ()

    @property
    def vacia(self) -> bool:
        return sin_responder(self.valor)

    @staticmethod
    def de_json(datos: Any) -> "Anotacion":
        if not math.isfinite(datos["momento"]):
            raise ValueError("momento")
        return Anotacion(
            [Respuesta.de_json(parte) for parte in datos["valor"]],
            str(datos["celda"]),
            float(datos["momento"]),
            str(datos["pruebas"]),
            str(datos["error"])[:_MAX_ERROR],
            [str(nombre) for nombre in datos["cambiados"]],
        )


class Registro(NamedTuple):
    """Las anotaciones que mostró una `celda` al ejecutarse."""

    ficha: Ficha
    celda: str
    anotaciones: Mapping[str, Anotacion]

    def como_atributo(self) -> str:
        anotaciones = {nombre: vars(anotacion) for nombre, anotacion in self.anotaciones.items()}
        datos = [self.ficha._asdict(), self.celda, anotaciones]
        texto = json.dumps(datos, separators=(",", ":"), default=Respuesta.a_json)
        return f'{ATRIBUTO}="{base64.b64encode(texto.encode("ascii")).decode("ascii")}"'


def registros_de(celda: Any) -> Iterator[Registro]:
    """Los registros que hay en las salidas de una celda. Uno dañado es como si faltara."""
    for salida in celda.get("outputs") or ():
        for paquete in PAQUETE.findall("".join(salida.get("data", {}).get("text/html", ""))):
            try:
                datos, suya, crudas = json.loads(base64.b64decode(paquete))
                anotaciones = {nombre: Anotacion.de_json(a) for nombre, a in crudas.items()}
            except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
                continue
            if ficha := Ficha.de_json(datos):
                yield Registro(ficha, str(suya), anotaciones)
