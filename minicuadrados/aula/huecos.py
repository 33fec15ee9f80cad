"""Una pregunta del curso como huecos de una pregunta anidada (Cloze) de Moodle.

Un hueco es `{peso:TIPO:=buena~%0%mala#comentario}`, y vale la primera alternativa que coincide.
"""

import html
import math
from collections.abc import Iterator

import numpy as np

from minicuadrados.aula.moldes import lugares
from minicuadrados.aula.preguntas import Funcion, Numero, Opcion, Pregunta
from minicuadrados.aula.problemas import Problema
from minicuadrados.aula.respuestas import clasificar

_MAX_HUECOS = 30
_RESERVADOS = str.maketrans({signo: f"&#{ord(signo)};" for signo in "~#{}\\"})


def impedimento(pregunta: Pregunta) -> str:
    """Por qué Moodle no puede calificarla; nada si puede."""
    if isinstance(pregunta, Funcion):
        return "pide programar una función"
    if not isinstance(pregunta, Numero | Opcion):
        return "es abierta"
    if not pregunta.puntos:
        return "no vale puntos"
    if isinstance(pregunta, Opcion):
        return "" if pregunta.otras else "tiene una sola opción"
    valores = pregunta.claves[0].valores
    if not 0 < len(valores) <= _MAX_HUECOS:
        return f"pide {len(valores)} números, y caben de 1 a {_MAX_HUECOS}"
    return "" if all(map(math.isfinite, valores)) else "su respuesta es infinita"


def huecos(pregunta: Pregunta) -> list[tuple[str, str]]:
    """El rótulo y el contenido de cada hueco, todavía sin llaves ni peso."""
    if isinstance(pregunta, Problema):
        return [(nombre, next(_numericos(parte))) for nombre, parte in pregunta.partes.items()]
    if isinstance(pregunta, Opcion):
        opciones = {letra: f"%0%{_texto(letra)}#{_texto(r)}" for letra, r in pregunta.otras.items()}
        opciones[pregunta.respuesta] = f"={_texto(pregunta.respuesta)}"
        return [("Opción", "MULTICHOICE:" + "~".join(opciones[k] for k in sorted(opciones)))]
    assert isinstance(pregunta, Numero)
    sin_nombre = map(str.capitalize, lugares(pregunta.claves[0].formas, "valor"))
    return list(zip(pregunta.nombres or sin_nombre, _numericos(pregunta), strict=True))


def _numericos(pregunta: Numero) -> Iterator[str]:
    (clave,) = pregunta.claves
    margenes = pregunta.margen(np.array(clave.valores))
    errados = [
        (mensaje, dada.valores, pregunta.margen(np.array(dada.valores)))
        for mensaje, valor in pregunta.tropiezos.items()
        if (dada := clasificar(valor)).formas == clave.formas
    ]
    porcentajes = pregunta.porcentajes(len(margenes))
    for j, (bueno, margen) in enumerate(zip(clave.valores, margenes, strict=True)):
        alternativas = [f"={_intervalo(bueno, margen)}"]
        alternativas += [f"={_intervalo(100 * bueno, 100 * margen)}"] * bool(porcentajes[j])
        # Dos tropiezos pueden dar lo mismo en un hueco: entonces se nombran los dos.
        mensajes: dict[str, list[str]] = {}
        for mensaje, valores, suyos in errados:
            if margen < abs(valores[j] - bueno) < math.inf:
                mensajes.setdefault(_intervalo(valores[j], suyos[j]), []).append(mensaje)
        alternativas += [f"%0%{v}#{_texto(' O bien: '.join(m))}" for v, m in mensajes.items()]
        yield "NUMERICAL:" + "~".join(alternativas)


def _intervalo(valor: float, margen: float) -> str:
    return f"{valor:z.14g}:{margen:.6g}"


def _texto(texto: str) -> str:
    """Moodle deshace las entidades una vez y muestra lo que queda como HTML."""
    return html.escape(html.escape(texto, quote=False), quote=False).translate(_RESERVADOS)
