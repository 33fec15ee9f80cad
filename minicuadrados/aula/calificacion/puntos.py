"""Cuántos puntos gana cada respuesta. Un tropiezo se paga una sola vez."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from minicuadrados.aula.arrastre import con_arrastre
from minicuadrados.aula.calificacion.lectura import Leida
from minicuadrados.aula.moldes import defecto_de_forma
from minicuadrados.aula.preguntas import Abierta, Pregunta, Veredicto
from minicuadrados.aula.respuestas import Respuesta


@dataclass(frozen=True)
class Puntaje:
    """Lo que pasó con una pregunta. Sin `puntos`, está pendiente o la puntúa el docente.

    `tropiezo` es el error que se reconoció; `reparo`, lo que el docente debería mirar.
    """

    nombre: str
    maximo: int
    puntos: float | None
    estado: str
    mensaje: str
    pista: str = ""
    tropiezo: str = ""
    reparo: str = ""

    @property
    def juzgado(self) -> bool:
        return self.estado not in ("abierta", "pendiente")


def puntuar(preguntas: Mapping[str, Pregunta], leidas: Mapping[str, Leida]) -> list[Puntaje]:
    """El resultado de cada pregunta, en orden."""
    resultados = []
    erradas: dict[str, list[Respuesta]] = {}
    for nombre, pregunta in preguntas.items():
        dadas = list(leidas[nombre].valor)
        veredicto = pregunta.juzgar(dadas)
        fallada = veredicto.estado in ("incorrecta", "tropiezo")
        if fallada and not defecto_de_forma(pregunta.molde(), dadas):
            erradas[nombre] = dadas
            opciones = [veredicto, *con_arrastre(nombre, preguntas, erradas)]
            veredicto = max(opciones, key=lambda opcion: opcion.fraccion)
        resultados.append(_resultado(nombre, pregunta, leidas[nombre], veredicto))
    return resultados


def _resultado(nombre: str, pregunta: Pregunta, leida: Leida, veredicto: Veredicto) -> Puntaje:
    resultado = partial(Puntaje, nombre, pregunta.puntos)
    sin_puntuar = None if pregunta.puntos else 0
    if isinstance(pregunta, Abierta):
        texto = " ".join(str(parte.valor) for parte in leida.valor).strip()
        causa = leida.pendiente or leida.nota or "Sin responder."
        return resultado(sin_puntuar, "abierta", f"Respuesta: «{texto}»" if texto else causa)
    if veredicto.estado == "correcta":
        return resultado(pregunta.puntos, "correcta", veredicto.mensaje)
    if leida.pendiente or leida.duda:
        return resultado(sin_puntuar, "pendiente", leida.pendiente or leida.duda)
    if veredicto.estado == "vacia" and leida.nota:  # No la dejó en blanco: algo le pasó.
        veredicto = Veredicto("incorrecta", "")
    tropiezo = veredicto.mensaje if veredicto.estado == "tropiezo" else ""
    pista = inspect.cleandoc(pregunta.pistas[0]) if pregunta.pistas and not tropiezo else ""
    puntos = round(pregunta.puntos * veredicto.fraccion, 2)
    mensaje = f"{veredicto.mensaje} {leida.nota}".strip()
    return resultado(puntos, veredicto.estado, mensaje, pista, tropiezo, leida.nota)
