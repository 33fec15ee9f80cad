"""Problemas nuevos, para hacerse a mano. Los usan `practicar`, `examen` y `cuestionario`."""

import importlib
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Arreglo, Numero, Veredicto
from minicuadrados.aula.respuestas import Respuesta
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.convenio import Convenio, convenio_de
from minicuadrados.vista.pizarra.hoja import Apunte, Hoja

_INTENTOS = 60  # de hallar un problema distinto, antes de admitir uno repetido


class ProblemaNuevo(Arreglo):
    """Se responde con una lista: un número por cada una de sus `partes`, en orden.

    `planteo` da los datos; `incisos`, lo que se pide; `desarrollo`, la solución. Dos problemas
    con el mismo `distintivo` (por omisión, sus respuestas) cuentan como repetidos; como se
    descartan muchos, lo que cuesta calcular espera a que se pida.
    """

    tema = ""
    semilla: Any = None

    def __init__(
        self,
        planteo: Sequence[Apunte],
        incisos: Sequence[Apunte],
        partes: Mapping[str, Numero],
        pistas: Sequence[str],
        desarrollo: Iterable[Apunte],
        cifras: int = 3,
        distintivo: Sequence[float] = (),
    ) -> None:
        self.planteo, self.incisos, self._partes, self._pasos = planteo, incisos, partes, desarrollo
        valores = np.array([parte.respuesta for parte in partes.values()], dtype=float)
        valores[np.abs(valores) <= 1e-12] = 0
        self.distintivo = tuple(distintivo or valores.round(9))
        porcentaje = [j for j, parte in enumerate(partes.values()) if parte.porcentaje]
        super().__init__(
            valores, cifras=cifras, nombres=list(partes), porcentaje=porcentaje, pistas=pistas
        )

    @cached_property
    def desarrollo(self) -> list[Apunte]:
        return list(self._pasos)

    @cached_property
    def partes(self) -> dict[str, Numero]:
        """Cada una sin los tropiezos que, con estos datos, se confunden con la clave o entre sí."""
        partes = {}
        for (nombre, parte), clave in zip(self._partes.items(), self.respuesta, strict=True):
            valores = np.array([clave, *parte.tropiezos.values()], dtype=float)
            margen = self.margen(valores)
            with np.errstate(invalid="ignore"):
                solos = (abs(valores - valores[:, None]) <= margen + margen[:, None]).sum(1) == 1
            trios = zip(parte.tropiezos, valores[1:].tolist(), solos[1:], strict=True)
            claros = {mensaje: valor for mensaje, valor, solo in trios if solo}
            partes[nombre] = replace(parte, respuesta=clave, tropiezos=claros, cifras=self.cifras)
        return partes

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        """Un error arrastra a lo que sigue: se busca el tropiezo de la primera parte equivocada."""
        veredicto = super()._juzgar(dadas)
        if veredicto.estado == "correcta" or veredicto.causa in ("forma", "orden"):
            return veredicto
        pares = zip(self.partes.items(), dadas[0].valores, strict=True)
        juicios = {nombre: parte.revisar(valor) for (nombre, parte), valor in pares}
        fallos = [nombre for nombre, juicio in juicios.items() if juicio.estado != "correcta"]
        if not fallos or juicios[fallos[0]].estado != "tropiezo":
            return veredicto
        nombre, *otros = fallos
        despues = f" Después revisa {', '.join(otros)}." * bool(otros)
        mensaje = f"En {nombre}: {juicios[nombre].mensaje}{despues}"
        return Veredicto("tropiezo", mensaje, veredicto.fraccion)

    def __repr__(self) -> str:
        return (
            f"{self.enunciado}\nResponde con la lista [{', '.join(self.nombres)}] "
            f"({self.criterio}, y lleva dos más en las cuentas): `mc.comprobar(problema, […])`. "
            f'Para volver a este problema: `mc.practicar("{self.tema}", {self.semilla!r})`.'
        )

    _repr_markdown_ = __repr__


@dataclass(frozen=True)
class Tema:
    """`crear` devuelve None cuando los números que sorteó no son cómodos."""

    titulo: str
    leccion: str
    crear: Callable[[Azar, Convenio], ProblemaNuevo | None]

    def problemas(self, azar: Azar, convenio: Convenio) -> Iterator[ProblemaNuevo]:
        """Uno tras otro, sin repetir mientras queden distintos."""
        vistos, repetidos = set(), 0
        while True:
            if (problema := self.crear(azar, convenio)) is None:
                continue
            repetidos += 1
            if problema.distintivo not in vistos or repetidos > _INTENTOS:
                vistos.add(problema.distintivo)
                repetidos = 0
                yield problema


def temas() -> dict[str, Tema]:
    """Los temas del curso, en el orden de las lecciones."""
    return importlib.import_module("minicuadrados.contenido.practica").TEMAS


def nombre_de_tema(texto: Any, consejo: str = "") -> str:
    """El nombre de un tema, sin que importen mayúsculas, acentos, guiones ni espacios."""
    letras = unicodedata.normalize("NFD", str(texto).lower()).replace("\u0301", "")
    nombre = "_".join(letras.replace("-", " ").split())
    if nombre not in temas():
        causa = "Falta el tema" if texto is None else f"No existe el tema {texto!r:.40}"
        raise ErrorDeDatos(f"{causa}. Elige entre: {', '.join(temas())}.{consejo}")
    return nombre


def practicar(
    tema: str | None = None, semilla: Any = None, *, notacion: str = "curso"
) -> ProblemaNuevo:
    """Un problema nuevo del tema, que aceptan `comprobar`, `pista` y `solucion`.

    La misma `semilla` repite el problema. Sin tema, el error dice cuáles hay.

    >>> problema = practicar("recta", 1)
    >>> problema.nombres[:2], problema.revisar(problema.respuesta).estado
    (['a₀', 'a₁'], 'correcta')
    """
    nombre = nombre_de_tema(tema)
    semilla = secrets.randbelow(1_000_000) if semilla is None else semilla
    azar = Azar("practicar", nombre, str(semilla))
    problema = next(temas()[nombre].problemas(azar, convenio_de(notacion)))
    problema.tema, problema.semilla = nombre, semilla
    problema.enunciado = Hoja([*problema.planteo, *problema.incisos]).markdown()
    problema.solucion = Hoja(problema.desarrollo).markdown()
    return problema
