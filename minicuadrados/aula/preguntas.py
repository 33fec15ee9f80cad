"""Las clases de pregunta, para ejercicios y tareas. Todas se importan de aquí."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.aula.atajos import Atajo
from minicuadrados.aula.cotejo import Cotejo, ultima_cifra
from minicuadrados.aula.diagnostico import Diagnostico, contraejemplo, diagnosticar, pista_de_forma
from minicuadrados.aula.juicio import CORRECTA, Pregunta, Veredicto
from minicuadrados.aula.moldes import Molde, defecto, defecto_de_forma, letra_de
from minicuadrados.aula.respuestas import Casos, Respuesta, recoger
from minicuadrados.errores import ErrorDeDatos

__all__ = ["Abierta", "Arreglo", "Funcion", "Numero", "Opcion", "Pregunta", "Veredicto"]


@dataclass
class Numero(Pregunta):
    """Un número. `tropiezos` lleva de cada mensaje al valor equivocado que lo merece.

    Se admite una unidad de error en la última de las `cifras` significativas, o bien la
    `tolerancia` absoluta. Una respuesta de tipo entero se pide exacta. Con `porcentaje`, una
    fracción vale también multiplicada por 100.

    >>> pregunta = Numero(2 / 3, {"Invertiste el cociente.": 3 / 2})
    >>> pregunta.revisar(0.6667).estado, pregunta.revisar(1.5).mensaje
    ('correcta', 'Invertiste el cociente.')
    """

    respuesta: Any
    tropiezos: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    cifras: int = 4
    tolerancia: float | None = None
    porcentaje: bool | Sequence[int] = False
    nombres: Sequence[str] = ()

    @property
    def criterio(self) -> str:
        if self.tolerancia is not None:
            return f"se admite un error de {self.tolerancia:g}"
        return "se pide el valor exacto" if self._exacta else f"da al menos {self.cifras} cifras"

    @cached_property
    def claves(self) -> list[Respuesta]:
        """La respuesta correcta, recogida como la de un alumno."""
        claves = recoger(self.respuesta, self.entradas(), vigilada=False)
        if any(not clave.numerica or np.isnan(clave.valores).any() for clave in claves):
            raise ErrorDeDatos("La clave de esta pregunta no da números: revisa su definición.")
        if self.nombres and any(len(clave.valores) != len(self.nombres) for clave in claves):
            raise ErrorDeDatos("`nombres` debe traer un nombre por cada valor de la clave.")
        return claves

    def molde(self) -> Molde:
        valores = [v for clave in self.claves for v in clave.valores]
        logicos = self.claves[0].clase == "logicos" or (len(valores) > 1 and set(valores) <= {0, 1})
        return {"formas": [list(map(list, c.formas)) for c in self.claves], "logicos": logicos}

    def margen(self, valores: Reales) -> Reales:
        """El error admitido alrededor de cada valor."""
        if self.tolerancia is not None or self._exacta:
            absoluto = 1e-6 if self.tolerancia is None else self.tolerancia * (1 + 1e-9)
            return np.full(len(valores), absoluto)
        unidad = np.where(np.isfinite(valores), 0.999 * ultima_cifra(valores, self.cifras), 0)
        # Un cero, o el ruido de redondeo que ocupa su lugar, no tiene cifras significativas.
        return np.where(np.abs(valores) <= 1e-13 * self._escala, 1e-9 * self._escala, unidad)

    def porcentajes(self, cuantos: int) -> list[bool]:
        """Cuáles de los valores se admiten también multiplicados por 100."""
        if isinstance(self.porcentaje, bool):
            return [self.porcentaje] * cuantos
        return [j in self.porcentaje or j - cuantos in self.porcentaje for j in range(cuantos)]

    @cached_property
    def _exacta(self) -> bool:
        partes = self.respuesta if isinstance(self.respuesta, tuple | list) else [self.respuesta]
        return all(np.asarray(parte).dtype.kind in "biu" for parte in partes)

    @cached_property
    def _escala(self) -> float:
        """El tamaño de la clave, con un tope: un valor enorme haría pasar por ceros a los demás."""
        valores = np.abs(np.concatenate([clave.valores for clave in self.claves]))
        return min(valores[np.isfinite(valores)].max(initial=0) or 1, 1e4)

    def _cotejar(self, dadas: list[Respuesta], modelos: list[Respuesta]) -> list[Cotejo]:
        return [
            Cotejo(d, m, self.margen(np.array(m.valores)), self.porcentajes(len(m.valores)))
            for d, m in zip(dadas, modelos, strict=True)
        ]

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        molde = self.molde()
        if len(dadas) != len(self.claves):
            return Veredicto("incorrecta", defecto_de_forma(molde, dadas), causa="forma")
        cotejos = self._cotejar(dadas, self.claves)
        defectos = [defecto(c.dada, c.modelo.formas, molde["logicos"]) for c in cotejos]
        fallos = {i: d for i, d in enumerate(defectos) if d or not cotejos[i].aciertos.all()}
        if not fallos and all(c.es_el_modelo() for c in cotejos):
            return CORRECTA
        fraccion = float(cotejos[0].aciertos.mean()) if fallos and isinstance(self, Arreglo) else 0
        if tropiezo := self._tropiezo(dadas, tolerada=not fallos):
            return Veredicto("tropiezo", tropiezo, fraccion)
        if not fallos:
            return CORRECTA
        causa, mensaje = self._explicar(cotejos, fallos)
        return Veredicto("incorrecta", mensaje, fraccion, causa)

    def _tropiezo(self, dadas: list[Respuesta], tolerada: bool) -> str:
        """El mensaje del tropiezo más cercano. A una respuesta `tolerada` solo se le achaca uno
        que también quepa en la tolerancia, y que le quede mucho más cerca que la clave."""

        def distancia(modelos: list[Respuesta]) -> float:
            return sum(c.distancia() for c in self._cotejar(dadas, modelos))

        distancias = {"": distancia(self.claves) / 2 if tolerada else np.inf}
        for mensaje, valor in self.tropiezos.items():
            erradas = recoger(valor, self.entradas(), vigilada=False)
            if not tolerada or all(c.aciertos.all() for c in self._cotejar(erradas, self.claves)):
                distancias[mensaje] = distancia(erradas)
        return min(distancias, key=distancias.__getitem__)

    def _explicar(self, cotejos: list[Cotejo], fallos: dict[int, str]) -> Diagnostico:
        """`fallos` lleva de cada caso fallido a su defecto de forma, si tiene alguno."""
        i = next((i for i in fallos if fallos[i]), min(fallos))
        if fallos[i]:
            causa, mensaje = "forma", fallos[i] + pista_de_forma(cotejos[i])
        else:
            fallidos = [cotejos[j] for j in fallos]
            causa, mensaje = diagnosticar(fallidos, self.criterio, self.nombres, self._exacta)
        if not (casos := self.entradas()):
            return causa, mensaje
        caso = f"Pasa {len(casos) - len(fallos)} de {len(casos)} pruebas. "
        caso += contraejemplo(casos[i], cotejos[i], self.cifras + 1)
        return (causa, f"{mensaje} {caso}") if causa else ("caso", caso)


class Arreglo(Numero):
    """Una lista, una matriz o una tupla de ellas; una columna vale por una lista. Puntúa por valor.

    `nombres` dice cómo se llama cada valor, y `porcentaje` puede dar los índices que lo admiten.

    >>> Arreglo([2.5, 7.0], nombres=["a₀", "a₁"]).revisar([2.5, 3]).mensaje
    'Hay 1 de 2 valores bien; revisa a₁.'
    """


@dataclass
class Funcion(Numero):
    """Una función, que se compara con `respuesta` en cada tupla de argumentos de `casos`.

    Los `tropiezos` son funciones equivocadas; los `atajos`, lo que no se vale llamar.

    >>> print(Funcion(lambda t: t**2, casos=[(2,), (3,)]).revisar(lambda t: 2 * t).mensaje)
    Pasa 1 de 2 pruebas. Con los argumentos (3) dio 6 y debía dar 9.
    """

    respuesta: Callable[..., Any]
    _: KW_ONLY
    casos: Casos
    cifras: int = 6
    atajos: Sequence[Atajo] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.casos or not all(isinstance(caso, tuple) for caso in self.casos):
            raise ErrorDeDatos("`casos` debe ser una lista de tuplas, como [(1,), (2,)].")

    @property
    def criterio(self) -> str:
        return "se prueba con varias entradas; no redondees"

    def entradas(self) -> Casos:
        return self.casos

    def revisar(self, valor: Any) -> Veredicto:
        return self.juzgar(recoger(valor, self.casos, vigilada=bool(self.atajos)))

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        for atajo in self.atajos:
            if any(atajo.tomado(dada.llamadas) for dada in dadas):
                return Veredicto("tropiezo", atajo.mensaje, causa="atajo")
        return super()._juzgar(dadas)


@dataclass
class Opcion(Pregunta):
    """Una letra. `otras` lleva de cada letra equivocada a la razón por la que lo es."""

    respuesta: str
    otras: Mapping[str, str]

    @property
    def criterio(self) -> str:
        return 'escribe la letra entre comillas, como "a"'

    def molde(self) -> Molde:
        return {"letras": sorted(letra.lower() for letra in [self.respuesta, *self.otras])}

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        if causa := defecto_de_forma(self.molde(), dadas):
            return Veredicto("incorrecta", causa, causa="forma")
        if letra_de(dadas[0]) == self.respuesta.lower():
            return CORRECTA
        razones = {otra.lower(): razon for otra, razon in self.otras.items()}
        return Veredicto("tropiezo", razones[letra_de(dadas[0])])


@dataclass(kw_only=True)
class Abierta(Pregunta):
    """Una respuesta en palabras, que no se califica sola. `solucion` es la respuesta modelo, y
    `rubrica`, lo que el alumno debe buscar en la suya."""

    rubrica: Sequence[str] = ()

    @property
    def criterio(self) -> str:
        return "escribe tu respuesta entre comillas"

    def _juzgar(self, dadas: list[Respuesta]) -> Veredicto:
        if dadas[0].clase != "texto":
            return Veredicto("vacia", "Sin responder.")
        return Veredicto("abierta", "Es una pregunta abierta: no se califica sola.")
