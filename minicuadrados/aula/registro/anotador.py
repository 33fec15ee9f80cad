"""Sigue, celda a celda, lo que valen las respuestas en el núcleo del alumno."""

import os
import time
from collections.abc import Collection
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

from minicuadrados.aula.registro.anotaciones import Anotacion, Ficha
from minicuadrados.aula.registro.codigo import escritos_en, firma_de_celda, valores_de
from minicuadrados.aula.registro.pauta import Pauta
from minicuadrados.aula.respuestas import Respuesta, en_una_linea, fallo, recoger, sin_responder

_INTERRUMPIDA = "La función no terminó: revisa si tiene un ciclo infinito."


class Anotador:
    """`variables` son las del cuaderno; lo que ya valieran las `heredadas` no se anota."""

    def __init__(
        self, pauta: Pauta, variables: dict[str, Any], heredadas: Collection[str] = ()
    ) -> None:
        self.ficha, self.preguntas = Ficha(**pauta["ficha"]), pauta["preguntas"]
        self.variables = variables
        self.anotaciones: dict[str, Anotacion] = {}
        self._datos = {nombre: _texto(recoger(dato)) for nombre, dato in pauta["datos"].items()}
        self._objetos = {nombre: variables.get(nombre) for nombre in heredadas}
        self._momento = 0.0

    def tras_celda(
        self, fuente: str, error: BaseException | None = None, todas: bool = False
    ) -> dict[str, Anotacion]:
        """Las anotaciones que debe mostrar esa celda: al repetirla, pierde las que mostraba."""
        celda, mostrar = firma_de_celda(fuente), {}
        self._momento = max(time.time(), self._momento + 1e-3)
        for nombre in self.preguntas:
            escrita, anterior = escritos_en(fuente, nombre), self.anotaciones.get(nombre)
            if valores_de(fuente, nombre) and not escrita:
                # El hueco del enunciado no borra lo calculado en otra celda.
                if anterior and not anterior.vacia:
                    self.variables[nombre] = self._objetos[nombre]
                    mostrar[nombre] = anterior
            elif escrita or (anterior and anterior.celda == celda):
                causa = en_una_linea(type(error).__name__, str(error)) if error else ""
                mostrar[nombre] = self._anotar(nombre, self._leer(nombre), celda, causa)
            elif valor := self._si_cambio(nombre, todas or nombre in fuente):
                mostrar[nombre] = self._anotar(nombre, valor, celda, "")
        return mostrar

    def _si_cambio(self, nombre: str, a_fondo: bool) -> list[Respuesta] | None:
        """El valor nuevo de una respuesta que la celda cambió sin asignarla a la vista."""
        anterior = self.anotaciones.get(nombre)
        mismo = self.variables.get(nombre, ...) is self._objetos.get(nombre, ...)
        es_funcion = self.preguntas[nombre]["casos"] is not None  # Probarla puede tardar.
        if mismo and (anterior is None or (es_funcion and not a_fondo)):
            return None
        valor = self._leer(nombre)
        igual = anterior and _texto(anterior.valor) == _texto(valor)
        return None if igual or sin_responder(valor) else valor

    def _leer(self, nombre: str) -> list[Respuesta]:
        valor, pregunta = self.variables.get(nombre, ...), self.preguntas[nombre]
        if valor is not ...:
            self._objetos[nombre] = valor
        try:
            with open(os.devnull, "w", encoding="utf-8") as nada, redirect_stdout(nada):
                return recoger(valor, pregunta["casos"], vigilada=pregunta["vigilada"])
        except KeyboardInterrupt:
            return [fallo(_INTERRUMPIDA)]

    def _anotar(self, nombre: str, valor: list[Respuesta], celda: str, error: str) -> Anotacion:
        cambiados = [
            dato
            for dato, original in self._datos.items()
            if dato in self.variables and _texto(recoger(self.variables[dato])) != original
        ]
        pruebas = self.preguntas[nombre]["pruebas"]
        nueva = Anotacion(valor, celda, self._momento, pruebas, error, cambiados)
        anterior = self.anotaciones.get(nombre)
        if nueva.vacia and anterior and not anterior.vacia:
            nueva = replace(nueva, valor=anterior.valor)
        self.anotaciones[nombre] = nueva
        return nueva


def _texto(valor: Collection[Respuesta]) -> str:
    """Las respuestas se comparan como texto porque NaN no es igual a NaN."""
    return repr([parte.a_json() for parte in valor])
