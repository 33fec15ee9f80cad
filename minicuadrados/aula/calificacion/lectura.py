"""Qué respondió un alumno, según el código y las salidas de su cuaderno. Aquí nada se ejecuta."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minicuadrados.aula.calificacion.cuaderno import Cuaderno
from minicuadrados.aula.enunciados import ENUNCIADO, en_blanco
from minicuadrados.aula.preguntas import Opcion, Pregunta
from minicuadrados.aula.registro.anotaciones import Anotacion
from minicuadrados.aula.registro.codigo import (
    POR_EJECUTAR,
    escritos_en,
    firma_de_celda,
    renglones_de_codigo,
    valores_de,
)
from minicuadrados.aula.registro.pauta import firma_de_pruebas
from minicuadrados.aula.registro.recuadro import COMILLAS, explicar_error
from minicuadrados.aula.respuestas import Respuesta, recoger, sin_responder
from minicuadrados.aula.tarea import Tarea

_SIN_ANOTAR = "Tiene código, pero no un valor anotado: no se ejecutó o se borraron las salidas."
_OTRAS_PRUEBAS = "La función se probó con otros argumentos que los de la tarea actual."
_SIN_CELDA = "Ninguna celda de código da valor a «{}»: se borró, pasó a texto o cambió el nombre."


@dataclass(frozen=True)
class Leida:
    """Una respuesta o, si `pendiente` da la causa, la falta de ella.

    `duda` la deja pendiente, y `nota` se explica, solo si el valor no es correcto.
    """

    valor: Sequence[Respuesta] = ()
    pendiente: str = ""
    duda: str = ""
    nota: str = ""


def respuestas_de(cuaderno: Cuaderno, tarea: Tarea) -> dict[str, Leida]:
    """Lo que se puede leer de cada respuesta: lo anotado o, si falta, lo escrito."""
    leidas = {}
    for nombre, pregunta in tarea.preguntas.items():
        celdas = [fuente for fuente in cuaderno.codigo if valores_de(fuente, nombre)]
        leida = _anotada(cuaderno, celdas, nombre, pregunta)
        leida = leida or _escrita(cuaderno, celdas, nombre, pregunta)
        if sin_responder(leida.valor) and not leida.pendiente and not leida.nota:
            leida = _en_blanco(celdas, nombre, pregunta)
        leidas[nombre] = leida
    return leidas


def _anotada(
    cuaderno: Cuaderno, celdas: list[str], nombre: str, pregunta: Pregunta
) -> Leida | None:
    """La última anotación, esté donde esté. `celdas` son las que dan valor a ese nombre."""
    registros = [registro for registro in cuaderno.suyos if nombre in registro.anotaciones]
    todas = [registro.anotaciones[nombre] for registro in registros]
    if not todas:
        return None
    ultima = max(todas, key=lambda anotacion: (not anotacion.vacia, anotacion.momento))
    if ultima.pruebas != firma_de_pruebas(pregunta):
        return Leida(pendiente=_OTRAS_PRUEBAS)
    escritas = {firma_de_celda(fuente) for fuente in celdas if escritos_en(fuente, nombre)}
    sin_ejecutar = bool(escritas - {anotacion.celda for anotacion in todas})
    # Si su celda ya no está porque se borró, vale la copia que el alumno vio en el resumen final.
    retocada = sin_ejecutar or any(registro.celda == ultima.celda for registro in registros)
    if retocada and ultima.celda not in map(firma_de_celda, cuaderno.codigo):
        return Leida(pendiente="Su celda cambió después de ejecutarse.")
    nota = " ".join(_notas(ultima, todas, pregunta))
    return Leida(ultima.valor, duda=_SIN_ANOTAR * sin_ejecutar, nota=nota)


def _notas(ultima: Anotacion, todas: list[Anotacion], pregunta: Pregunta) -> Iterator[str]:
    if ultima.error:
        yield explicar_error(ultima, pregunta.molde())
    if ultima.cambiados:
        yield f"Se calculó con los datos cambiados ({', '.join(ultima.cambiados)[:200]})."
    if any(not a.vacia and a.celda != ultima.celda and a.valor != ultima.valor for a in todas):
        yield "Otra celda le había dado otro valor, y cuenta el último."


def _escrita(cuaderno: Cuaderno, celdas: list[str], nombre: str, pregunta: Pregunta) -> Leida:
    """Sin anotación, solo se puede leer un literal."""
    valores = [valor for fuente in celdas for valor in escritos_en(fuente, nombre)]
    if valores and all(valor is not POR_EJECUTAR and valor == valores[0] for valor in valores):
        # Una lista que se nombra otra vez pudo llenarse después.
        veces = (len(re.findall(rf"\b{nombre}\b", fuente)) for fuente in cuaderno.codigo)
        mutable = isinstance(valores[0], list) and sum(veces) > len(valores)
        return Leida(recoger(valores[0], pregunta.entradas()), duda=_SIN_ANOTAR * mutable)
    if valores:
        return Leida(pendiente=f"{_SIN_ANOTAR} {COMILLAS * isinstance(pregunta, Opcion)}".strip())
    # La primera celda de texto es la portada.
    if any(escritos_en(t, nombre) for t in cuaderno.prosa[1:] if not t.startswith(ENUNCIADO)):
        return Leida(pendiente="Está en una celda de texto (Markdown), que no se ejecuta.")
    return Leida()


def _en_blanco(celdas: list[str], nombre: str, pregunta: Pregunta) -> Leida:
    """Solo es un cero sin más el hueco del enunciado, sin otro código en su celda."""
    hueco = len(renglones_de_codigo(en_blanco(nombre, pregunta)))
    if any(len(renglones_de_codigo(fuente)) > hueco for fuente in celdas):
        return Leida(pendiente=f"Su celda tiene código, pero deja «{nombre}» sin valor.")
    return Leida([Respuesta("vacia")], nota="" if celdas else _SIN_CELDA.format(nombre))
