"""Reduce lo que escribió el alumno a datos simples: números, texto o la causa de un fallo.

Todo se juzga sobre estos datos. Por eso una respuesta se puede anotar en un cuaderno y calificar
en otro equipo, con las mismas reglas que los ejercicios de las lecciones.
"""

import copy
import math
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import numpy as np

from minicuadrados.aula.atajos import con_llamadas, de_biblioteca

_MAX_VALORES = 100_000
MAX_TEXTO = 5_000
_MAX_EJES = 8

Casos = Sequence[tuple[Any, ...]]
Formas = tuple[tuple[int, ...], ...]
Clase = Literal["vacia", "numeros", "logicos", "texto", "nada", "otra", "fallo"]


@dataclass(frozen=True)
class Respuesta:
    """`texto` es lo escrito, la causa de un fallo o qué «otra» cosa llegó.

    Los números van seguidos en `valores`, con una forma por arreglo: (B, z) tiene dos. Las formas
    no llevan ejes de tamaño 1, así que una columna es una lista. `llamadas` cuenta las funciones
    de biblioteca que usó la función del alumno.
    """

    clase: Clase
    texto: str = ""
    valores: list[float] = field(default_factory=list)
    formas: Formas = ()
    llamadas: Mapping[str, int] = field(default_factory=dict)

    @property
    def numerica(self) -> bool:
        return self.clase in ("numeros", "logicos")

    @property
    def valor(self) -> Any:
        """El número, el arreglo o la tupla de arreglos; si no son números, el texto."""
        if not self.numerica:
            return self.texto
        trozos = np.split(np.array(self.valores), np.cumsum([math.prod(f) for f in self.formas]))
        partes = [
            t.reshape(f) if f else float(t[0]) for t, f in zip(trozos, self.formas, strict=False)
        ]
        return partes[0] if len(partes) == 1 else tuple(partes)

    def a_json(self) -> dict[str, Any]:
        """Un diccionario para `json.dumps`, sin los campos vacíos."""
        campos = vars(self) | {"formas": [list(forma) for forma in self.formas]}
        return {nombre: valor for nombre, valor in campos.items() if valor}

    @classmethod
    def de_json(cls, datos: Any) -> "Respuesta":
        """La inversa de `a_json`. Lo que no salió de allí da `ValueError`.

        >>> Respuesta.de_json(clasificar([[1], [2]]).a_json()).valor
        array([1., 2.])
        """
        try:
            cruda = cls(**datos)
            if _bien_formada(cruda):
                formas = tuple(map(tuple, cruda.formas))
                return replace(cruda, valores=list(map(float, cruda.valores)), formas=formas)
        except (TypeError, OverflowError):
            pass
        raise ValueError("No es una respuesta anotada por minicuadrados.")


def _bien_formada(r: Respuesta) -> bool:
    return (
        r.clase in get_args(Clase)
        and isinstance(r.texto, str)
        and len(r.texto) <= MAX_TEXTO
        and isinstance(r.valores, list)
        and max(len(r.valores), len(r.formas)) <= _MAX_VALORES
        and all(type(v) in (int, float) for v in r.valores)
        and isinstance(r.formas, list | tuple)
        and all(isinstance(f, list) and len(f) <= _MAX_EJES for f in r.formas)
        and all(type(n) is int and 0 <= n <= _MAX_VALORES for f in r.formas for n in f)
        and sum(map(math.prod, r.formas)) == len(r.valores)
        and bool(r.formas) == r.numerica
        and isinstance(r.llamadas, dict)
        and all(type(veces) is int for veces in r.llamadas.values())
    )


def sin_responder(dadas: Sequence[Respuesta]) -> bool:
    return all(dada.clase == "vacia" for dada in dadas)


def fallo(causa: str) -> Respuesta:
    """Una respuesta que no se pudo obtener."""
    return Respuesta("fallo", causa[:MAX_TEXTO])


def recoger(valor: Any, casos: Casos | None = None, *, vigilada: bool = True) -> list[Respuesta]:
    """Clasifica un valor o, si hay `casos`, lo que la función `valor` devuelve en cada uno."""
    if casos is None or valor is ...:
        return [clasificar(valor)]
    if not callable(valor):
        return [fallo("Se espera una función: da su nombre, sin paréntesis.")]
    return [_llamar(valor, caso, vigilada) for caso in casos]


def clasificar(valor: Any) -> Respuesta:
    """Lo que hay en un valor cualquiera; nunca lanza un error.

    >>> clasificar((np.eye(2), [1, 2.5])).formas, clasificar([..., ...]).clase
    (((2, 2), (2,)), 'vacia')
    """
    if valor is None:
        return Respuesta("nada")
    if isinstance(valor, str):
        texto = valor.strip()[:MAX_TEXTO]
        return Respuesta("texto", texto) if texto.strip(".…") else Respuesta("vacia")
    try:
        return _numeros(valor)
    except Exception:  # los objetos del alumno pueden fallar de cualquier manera al convertirse
        que = "una función" if callable(valor) else f"un objeto de tipo {type(valor).__name__}"
        return Respuesta("otra", que[:MAX_TEXTO])


def en_una_linea(tipo: str, mensaje: str) -> str:
    """Un error de Python en una línea corta."""
    return " ".join(f"{tipo}: {mensaje[:160]}".split()).rstrip(":.")


def _llamar(funcion: Callable[..., Any], caso: tuple[Any, ...], vigilada: bool) -> Respuesta:
    # Con copias, una función que modifica sus argumentos no altera las demás pruebas.
    argumentos = copy.deepcopy(caso)
    try:
        with np.errstate(all="ignore"):
            if not vigilada:
                return clasificar(funcion(*argumentos))
            resultado, llamadas = con_llamadas(funcion, argumentos)
            return replace(clasificar(resultado), llamadas=llamadas)
    except (Exception, SystemExit) as error:
        if isinstance(error, NotImplementedError) or _topo_con_un_hueco(error):
            return Respuesta("vacia")
        causa = en_una_linea(type(error).__name__, str(error))
        return fallo(f"Tu función se detuvo con un error ({causa}).")


def _topo_con_un_hueco(error: BaseException) -> bool:
    """Si el error es el de operar con `...`, y la función que falló tenía unos a mano."""
    marcos = [m for m, _ in traceback.walk_tb(error.__traceback__) if not de_biblioteca(m)]
    if not marcos or not isinstance(error, TypeError | AttributeError):
        return False
    marco, codigo = marcos[-1], marcos[-1].f_code
    globales = map(marco.f_globals.get, codigo.co_names)
    return any(v is ... for v in [*codigo.co_consts, *marco.f_locals.values(), *globales])


def _numeros(valor: Any) -> Respuesta:
    if isinstance(valor, float):
        return Respuesta("numeros", "", [float(valor)], ((),))
    # Una tupla como (B, z) reúne arreglos de formas distintas: se leen uno tras otro.
    desigual = isinstance(valor, tuple | list) and len({np.shape(v) for v in valor[:10]}) > 1
    partes = list(valor) if desigual else [valor]
    if sum(np.size(parte) for parte in partes) > _MAX_VALORES:
        return Respuesta("otra", f"un arreglo de más de {_MAX_VALORES} números")
    elementos = [e for parte in partes for e in _elementos(parte)]
    if any(e is ... for e in elementos):
        return Respuesta("vacia")
    tipos = {np.dtype(tipo).kind for tipo in set(map(type, elementos))}
    if tipos & set("cSU"):
        return Respuesta("otra", "algo con texto o con números complejos")
    formas = [tuple(n for n in np.shape(parte) if n != 1) for parte in partes]
    if desigual and len(set(formas)) == 1:
        formas = [(len(formas), *formas[0])]
    clase: Clase = "logicos" if "b" in tipos else "numeros"
    return Respuesta(clase, "", [float(e) for e in elementos], tuple(formas))


def _elementos(parte: Any) -> list[Any]:
    if isinstance(parte, np.ma.MaskedArray):
        parte = np.ma.filled(parte.astype(object), np.nan)
    return np.asarray(parte, dtype=object).ravel().tolist()
