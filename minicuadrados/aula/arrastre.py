"""El `arrastre` de una pregunta: cuál sería su clave con las respuestas anteriores del alumno."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from minicuadrados.aula.preguntas import Numero, Pregunta, Veredicto
from minicuadrados.aula.respuestas import Respuesta, recoger
from minicuadrados.aula.tarea import arrastres
from minicuadrados.errores import ErrorDeDatos

_ARRASTRADA = "Se sigue bien de tu respuesta en {}: ese error no se descuenta otra vez."
_CIFRAS_MINIMAS = 4  # con las que se supone dada una respuesta anterior


def con_arrastre(
    nombre: str, preguntas: Mapping[str, Pregunta], erradas: Mapping[str, list[Respuesta]]
) -> Iterator[Veredicto]:
    """Los veredictos que tendría una de las respuestas `erradas` si las otras fueran buenas."""
    pregunta, dadas = preguntas[nombre], erradas[nombre]
    for formula, usadas in arrastres(pregunta):
        culpables = " y ".join(n for n in usadas if n in erradas)
        if not culpables or not isinstance(pregunta, Numero):
            continue
        argumentos = [_valor(erradas[n]) if n in erradas else _clave(preguntas[n]) for n in usadas]
        if (clave := _seguir(formula, argumentos, _valor(dadas))) is not None:
            veredicto = replace(pregunta, respuesta=clave, tropiezos={}).juzgar(dadas)
            if veredicto.estado == "correcta":
                veredicto = replace(veredicto, mensaje=_ARRASTRADA.format(culpables))
            yield veredicto


def comprobar_arrastres(preguntas: Mapping[str, Pregunta]) -> None:
    """Con las respuestas correctas, alguna fórmula de cada `arrastre` tiene que dar la clave."""
    for nombre, pregunta in preguntas.items():
        try:
            claves = [
                f(*(_clave(preguntas[n]) for n in usadas)) for f, usadas in arrastres(pregunta)
            ]
        except Exception as error:
            raise ErrorDeDatos(f"Falla el `arrastre` de «{nombre}»: {error}") from error
        estados = {pregunta.revisar(clave).estado for clave in claves if clave is not None}
        if estados and "correcta" not in estados:
            raise ErrorDeDatos(
                f"Con las respuestas correctas, el `arrastre` de «{nombre}» no da su clave."
            )


def _clave(pregunta: Any) -> Any:
    return _valor(recoger(pregunta.respuesta, pregunta.entradas(), vigilada=False))


def _valor(respuestas: Sequence[Respuesta]) -> Any:
    """El número, el arreglo o el texto; de una función, la lista de lo que devolvió."""
    valores = [respuesta.valor for respuesta in respuestas]
    return valores[0] if len(valores) == 1 else valores


def _seguir(formula: Callable[..., Any], argumentos: list[Any], dada: Any) -> Any:
    """Lo que da la fórmula, o None si con esos valores no da nada.

    El alumno pudo escribir redondeado un valor y seguir con todas sus cifras: de los resultados
    compatibles con ese redondeo se toma el más cercano al suyo.
    """
    try:
        with np.errstate(all="ignore"):
            centro = np.asarray(formula(*argumentos), dtype=float)
            holgura = sum(np.abs(formula(*otros) - centro) for otros in _vecinos(argumentos))
            clave = np.clip(np.reshape(dada, centro.shape), centro - holgura, centro + holgura)
    except (ArithmeticError, ValueError, TypeError, LookupError):
        return None
    return clave if np.isfinite(clave).all() else None


def _vecinos(argumentos: list[Any]) -> Iterator[list[Any]]:
    """Los mismos argumentos, con un número cada vez movido media unidad de su última cifra."""
    for i, argumento in enumerate(argumentos):
        if isinstance(argumento, float | np.ndarray):
            for lugar, numero in np.ndenumerate(argumento):
                cifras = Decimal(repr(float(numero)))
                escrita = int(cifras.as_tuple().exponent)
                ultima = min(escrita, cifras.adjusted() + 1 - _CIFRAS_MINIMAS)
                movido = np.array(argumento, dtype=float)
                movido[lugar] += 10.0**ultima / 2
                yield [*argumentos[:i], movido[()], *argumentos[i + 1 :]]
