"""Las celdas de que se compone el cuaderno de una tarea."""

import inspect
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from minicuadrados.aula.colab import celda_de_instalacion
from minicuadrados.aula.preguntas import Abierta, Funcion, Numero, Opcion, Pregunta
from minicuadrados.aula.registro import recuadro
from minicuadrados.aula.registro.anotaciones import Anotacion, Ficha, Registro
from minicuadrados.aula.registro.codigo import firma_de_celda
from minicuadrados.aula.registro.pauta import Pauta, firma_de_pruebas
from minicuadrados.aula.respuestas import recoger
from minicuadrados.aula.tarea import Tarea, literal
from minicuadrados.errores import ErrorDeDatos

ENUNCIADO = "## Pregunta "  # Así empieza cada uno.
CELDA_FINAL = "from minicuadrados.aula.registro import mostrar_entrega\n\nmostrar_entrega()"
_INSTRUCCIONES = """\
Sustituye cada `...` por tu respuesta o por el código que la calcula, **sin cambiar el nombre de
la variable**, y ejecuta la celda (Mayús + Intro). Debajo verás lo que quedó anotado y si tiene la
forma que se pide; si es correcto lo sabrás con tu nota. Puedes añadir las celdas que quieras,
pero no uses para otra cosa el nombre de una respuesta: cuenta su último valor. Las cifras que se
piden son significativas; **no redondees los pasos intermedios**."""
_AL_FINAL = """\
## Antes de entregar

Ejecuta esta celda para ver lo que vas a entregar. Después **guarda** (Ctrl + S), descarga el
cuaderno como `.ipynb` y entrégalo sin borrar sus salidas: lo que se califica está en ellas."""
# Una celda de texto no llega al núcleo, pero al ejecutarla convierte este comentario en un título.
_TESTIGO = (
    "# Si ves esto como un título, la celda pasó a texto y no cuenta: hazla de código (Esc, Y)."
)
_KERNELSPEC = {"display_name": "Python 3", "language": "python", "name": "python3"}

_Celda = dict[str, Any]


def textos_de(tarea: Tarea) -> dict[str, str]:
    """Lo que puede estar redactado de otro modo para cada alumno."""
    textos = {"El título": tarea.titulo, "El planteamiento": inspect.cleandoc(tarea.introduccion)}
    for nombre, pregunta in tarea.preguntas.items():
        textos[f"El enunciado de `{nombre}`"] = inspect.cleandoc(pregunta.enunciado)
        textos[f"El margen de `{nombre}`"] = pregunta.criterio
    return textos


def como_ipynb(
    tarea: Tarea,
    pauta: Pauta,
    textos: Mapping[str, str],
    primer_paso: str,
    datos: Sequence[_Celda],
    colab: str,
    resuelto: bool = False,
) -> str:
    """El cuaderno entero. `primer_paso` explica qué hacer con las celdas de los `datos`."""
    portada = [f"# {textos['El título']}", textos["El planteamiento"], _INSTRUCCIONES, primer_paso]
    celdas = [_de_texto(*portada), *datos]
    for numero, (nombre, pregunta) in enumerate(tarea.preguntas.items(), start=1):
        margen = textos[f"El margen de `{nombre}`"]
        abierta = ", abierta" if isinstance(pregunta, Abierta) else ""
        enunciado = [
            f"{ENUNCIADO}{numero} ({pregunta.puntos} pt{abierta})",
            textos[f"El enunciado de `{nombre}`"],
            f"*Responde en* `{nombre}`*; {margen[:1].lower()}{margen[1:]}.*",
        ]
        if resuelto:
            celdas.append(_de_texto(*enunciado, *_explicacion(pregunta)))
            celdas.append(_resuelta(nombre, pregunta, pauta))
        else:
            celdas += [_de_texto(*enunciado), celda_de_codigo(en_blanco(nombre, pregunta))]
    celdas += [_de_texto(_AL_FINAL), celda_de_codigo(CELDA_FINAL)]
    celdas = [{"id": f"celda-{i}"} | celda for i, celda in enumerate(celdas)]
    # JSON sin más: cargar nbformat y validar cada celda era casi todo el tiempo de la orden.
    contenido = {
        "cells": [celda_de_instalacion(colab), *celdas] if colab else celdas,
        "metadata": {"kernelspec": _KERNELSPEC, "minicuadrados": pauta["ficha"]},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(contenido, ensure_ascii=False, indent=1) + "\n"


def en_blanco(nombre: str, pregunta: Pregunta) -> str:
    """El código con el hueco de una respuesta."""
    if not isinstance(pregunta, Funcion):
        return f"{_TESTIGO}\n{nombre} = ..."
    argumentos = ", ".join(inspect.signature(pregunta.respuesta).parameters)
    return f"{_TESTIGO}\ndef {nombre}({argumentos}):\n    return ..."


def _explicacion(pregunta: Pregunta) -> list[str]:
    prosa = re.sub(r"(?s)```python\n.*?```", "", inspect.cleandoc(pregunta.solucion)).strip()
    partes = [f"**Solución.** {prosa}"] if prosa else []
    if isinstance(pregunta, Numero) and not isinstance(pregunta, Funcion):
        partes.append(f"**Resultado:** `{literal(pregunta.respuesta)}`")
    return partes


def _resuelta(nombre: str, pregunta: Pregunta, pauta: Pauta) -> _Celda:
    """La celda con la solución, y con la clave anotada como si se hubiera ejecutado."""
    if not isinstance(pregunta, Numero | Opcion):
        return celda_de_codigo(pregunta.codigo.strip() or en_blanco(nombre, pregunta))
    if isinstance(pregunta, Funcion) and not pregunta.codigo:
        raise ErrorDeDatos(
            f"La `solucion` de «{nombre}» necesita un bloque ```python que la defina."
        )
    codigo = pregunta.codigo.strip() or f"{nombre} = {literal(pregunta.respuesta)}"
    valor = recoger(pregunta.respuesta, pregunta.entradas(), vigilada=False)
    anotacion = Anotacion(valor, firma_de_celda(codigo), pruebas=firma_de_pruebas(pregunta))
    registro = Registro(Ficha(**pauta["ficha"]), anotacion.celda, {nombre: anotacion})
    datos = recuadro.de_una_celda(registro, pauta["preguntas"])
    salida = {"output_type": "display_data", "data": datos, "metadata": {}}
    return celda_de_codigo(codigo) | {"outputs": [salida]}


def _de_texto(*parrafos: str) -> _Celda:
    fuente = "\n\n".join(parrafos).splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": {}, "source": fuente}


def celda_de_codigo(fuente: str) -> _Celda:
    return _de_texto(fuente) | {"cell_type": "code", "execution_count": None, "outputs": []}
