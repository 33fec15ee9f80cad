"""Unas preguntas del curso como huecos de una sola pregunta anidada (Cloze) de Moodle.

Un hueco es `{peso:TIPO:=buena~%0%mala#comentario}`, y vale la primera alternativa que coincide.
"""

import html
import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from minicuadrados.aula.moldes import lugares
from minicuadrados.aula.preguntas import Funcion, Numero, Opcion, Pregunta
from minicuadrados.aula.problemas import ProblemaNuevo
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


def anidar(planteo: str, apartados: Sequence[tuple[str, Pregunta]]) -> str:
    """El planteo y cada enunciado, que vienen en HTML, con los huecos de cada pregunta."""
    todos = [(enunciado, pregunta, _huecos(pregunta)) for enunciado, pregunta in apartados]
    # El peso de un hueco es entero: los puntos se multiplican hasta que todos se reparten.
    escala = math.lcm(*(len(h) // math.gcd(p.puntos, len(h)) for _, p, h in todos))
    texto = _sin_huecos(planteo)
    for enunciado, pregunta, huecos in todos:
        peso = pregunta.puntos * escala // len(huecos)
        texto += _sin_huecos(enunciado)
        for rotulo, hueco in huecos:
            texto += f"<p>{_sin_huecos(html.escape(rotulo))}: {{{peso}:{hueco}}}</p>\n"
        if isinstance(pregunta, Numero):
            texto += f"<p><small>{pregunta.criterio.capitalize()}, sin fracciones.</small></p>\n"
    return texto


def _sin_huecos(texto: str) -> str:
    """Para que Moodle no tome por un hueco una llave del enunciado."""
    return re.sub(r"\{(?=#|[0-9]*:)", "&#123;", texto)


def _huecos(pregunta: Pregunta) -> list[tuple[str, str]]:
    """El rótulo y el contenido de cada uno, todavía sin llaves ni peso."""
    if isinstance(pregunta, ProblemaNuevo):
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
    dadas = {mensaje: clasificar(valor) for mensaje, valor in pregunta.tropiezos.items()}
    errados = {mensaje: d.valores for mensaje, d in dadas.items() if d.formas == clave.formas}
    # Una fila por hueco: su valor en la clave y en cada tropiezo.
    filas = np.transpose([clave.valores, *errados.values()])
    for fila, porcentaje in zip(filas, pregunta.porcentajes(len(filas)), strict=True):
        (bueno, margen), *malos = zip(fila, pregunta.margen(fila), strict=True)
        factores = [1, 100] if porcentaje else [1]
        alternativas = [f"={_intervalo(f * bueno, f * margen)}" for f in factores]
        # Dos tropiezos pueden dar lo mismo en un hueco: entonces se nombran los dos.
        mensajes: dict[str, list[str]] = {}
        for mensaje, (malo, suyo) in zip(errados, malos, strict=True):
            if margen < abs(malo - bueno) < math.inf:
                mensajes.setdefault(_intervalo(malo, suyo), []).append(mensaje)
        alternativas += [f"%0%{v}#{_texto(' O bien: '.join(m))}" for v, m in mensajes.items()]
        yield "NUMERICAL:" + "~".join(alternativas)


def _intervalo(valor: float, margen: float) -> str:
    return f"{valor:z.14g}:{margen:.6g}"


def _texto(texto: str) -> str:
    """Moodle deshace las entidades una vez y muestra lo que queda como HTML."""
    return html.escape(html.escape(texto, quote=False), quote=False).translate(_RESERVADOS)
