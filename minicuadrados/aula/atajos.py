"""Los atajos que un ejercicio prohíbe, y cómo saber si la función del alumno tomó uno."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

_BIBLIOTECAS = {"minicuadrados", "numpy", "pandas", "scipy", "sklearn", "statistics", "statsmodels"}
# Lo que devuelve los coeficientes de un ajuste sin que el alumno haga la cuenta.
AJUSTADORES = (
    *("ajustar", "ajustar_modelo", "gauss_newton", "paso_a_paso", "comparar_grados"),
    *("CoefsLineal", "CoefsRegresionPol", "RegLineal", "coefsCuadratica", "coefsLinMult"),
    *("polyfit", "lstsq", "pinv", "fit", "linregress", "linear_regression"),
    *("curve_fit", "least_squares"),
)


class Atajo:
    """Funciones de biblioteca, por su nombre, que no se pueden llamar más de `permitidas` veces.

    >>> Atajo("Programa la fórmula.", "corrcoef", "pearsonr").tomado({"corrcoef": 1})
    True
    """

    def __init__(self, mensaje: str, *funciones: str, permitidas: int = 0) -> None:
        self.mensaje, self.funciones, self.permitidas = mensaje, funciones, permitidas

    def tomado(self, llamadas: Mapping[str, int]) -> bool:
        return sum(llamadas.get(nombre, 0) for nombre in self.funciones) > self.permitidas


def con_llamadas(f: Callable[..., Any], argumentos: tuple[Any, ...]) -> tuple[Any, dict[str, int]]:
    """El resultado de la función y las veces que ella misma llamó a cada una de biblioteca.

    Se mira la ejecución y no el texto: un alias no esconde nada, y un comentario no acusa.
    """
    llamadas: Counter[str] = Counter()

    def anotar(marco: FrameType, suceso: str, _: Any) -> None:
        if suceso == "call" and de_biblioteca(marco) and _pedida_por_el_alumno(marco):
            llamadas[marco.f_code.co_name] += 1

    anterior = sys.getprofile()
    sys.setprofile(anotar)
    try:
        resultado = f(*argumentos)
    finally:
        sys.setprofile(anterior if callable(anterior) else None)
    return resultado, {nombre: n for nombre, n in llamadas.items() if not nombre.startswith("_")}


def de_biblioteca(marco: FrameType) -> bool:
    """Si ese código no es del alumno."""
    return str(marco.f_globals.get("__name__")).partition(".")[0] in _BIBLIOTECAS


def _pedida_por_el_alumno(marco: FrameType) -> bool:
    quien = marco.f_back
    while quien and de_biblioteca(quien):
        # La envoltura de un decorador, f(*args, **kwargs), solo pasa el encargo.
        if quien.f_code.co_argcount or not quien.f_code.co_flags & inspect.CO_VARKEYWORDS:
            return False
        quien = quien.f_back
    return True
