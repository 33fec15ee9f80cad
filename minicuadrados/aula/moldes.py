"""Si una respuesta tiene la forma pedida, sin saber cuál es la correcta.

Un molde son datos de JSON: `{"formas": […], "logicos": …}`, con las formas de cada caso;
`{"letras": […]}`; o `{}` para una respuesta en palabras.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from minicuadrados.aula.respuestas import Formas, Respuesta, sin_responder
from minicuadrados.formato.texto import enumerar

Molde = dict[str, Any]


def defecto_de_forma(molde: Molde, dadas: list[Respuesta]) -> str:
    """Lo que impide siquiera comparar la respuesta; nada si tiene la forma pedida.

    >>> from minicuadrados.aula.respuestas import recoger
    >>> defecto_de_forma({"formas": [[[3]]], "logicos": False}, recoger([1, 2]))
    'Se espera una lista de 3 números y llegó una lista de 2 números.'
    """
    if sin_responder(dadas):
        return "Sin responder."
    if "formas" in molde:
        pares = zip(dadas, molde["formas"], strict=False)
        defectos = (defecto(dada, formas, molde["logicos"]) for dada, formas in pares)
        completa = len(dadas) == len(molde["formas"])
        return next(filter(None, defectos), "" if completa else "Faltan o sobran pruebas.")
    if dadas[0].clase == "fallo":
        return dadas[0].texto
    if "letras" not in molde:
        return "" if dadas[0].clase == "texto" else "Responde con palabras, entre comillas."
    if letra_de(dadas[0]) in molde["letras"]:
        return ""
    letras = ", ".join(f'"{letra}"' for letra in molde["letras"])
    return f"Responde con una de estas letras: {letras}."


def letra_de(dada: Respuesta) -> str:
    """La opción elegida: "b", "B" y "(b)" son la misma."""
    return dada.texto.strip("(). ").lower() if dada.clase == "texto" else ""


def defecto(dada: Respuesta, formas: Sequence[Sequence[int]], logicos: bool) -> str:
    """Lo mismo para los números de un solo caso. Con `logicos`, True y False valen por 1 y 0."""
    pedidas = tuple(map(tuple, formas))
    espera = f"Se espera {_en_palabras(pedidas)}"
    causas = {
        "fallo": dada.texto,
        "vacia": "Queda una parte sin responder.",
        "texto": f"{espera}, no un texto: quita las comillas.",
        "nada": f"{espera} y llegó None. ¿Falta un return?",
        "otra": f"{espera} y llegó {dada.texto}.",
        "logicos": "" if logicos else f"{espera} y llegó True/False.",
    }
    if causa := causas.get(dada.clase):
        return causa
    if dada.formas != pedidas:
        enteros = all(v.is_integer() for v in dada.valores)
        coma = enteros and (pedidas, dada.formas) == (((),), ((2,),))
        consejo = " Si es un decimal, escríbelo con punto." if coma else ""
        return f"{espera} y llegó {_en_palabras(dada.formas)}.{consejo}"
    if any(map(math.isnan, dada.valores)):
        return "El resultado contiene NaN: busca un 0/0, o la raíz o el logaritmo de un negativo."
    return ""


def _en_palabras(formas: Sequence[Sequence[int]]) -> str:
    """
    >>> _en_palabras([(2, 2), (2,), ()])
    'una matriz de 2×2, una lista de 2 números y un número'
    """
    if len(formas) > 5:
        return f"una lista de {len(formas)} partes desiguales"
    frases = ["un número", "una lista de {} números", "una matriz de {}"]
    return enumerar([frases[min(len(f), 2)].format("×".join(map(str, f))) for f in formas])


def lugares(formas: Formas, eje: str) -> Iterator[str]:
    """Dónde está cada valor, contando desde 1. Fuera de una matriz, se cuenta con ese `eje`.

    >>> list(lugares(((1, 2), (1,)), "lugar"))
    ['parte 1, fila 1, columna 1', 'parte 1, fila 1, columna 2', 'parte 2, lugar 1']
    """
    for parte, forma in enumerate(formas, 1):
        ejes = ["fila", "columna"] if len(forma) == 2 else [eje] * len(forma)
        for indice in np.ndindex(forma):
            senas = [f"{nombre} {i + 1}" for nombre, i in zip(ejes, indice, strict=True)]
            yield ", ".join([f"parte {parte}"] * (len(formas) > 1) + senas) or eje
