"""Lo que se le hace a x o a y: darle barras de error, restarle un origen y transformarla."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from minicuadrados.ajuste.rotulos import etiqueta, magnitud_y_unidad, sellar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.formulas import sumando
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista.asistente.formula import numero_tecleado

CONTEOS, IGUALES = "(conteos)", "(iguales)"
_CERO_CELSIUS = 273.15


class Transformacion(NamedTuple):
    rotulo: str
    f: Callable[[Any], Any]
    derivada: Callable[[Any], Any]  # Por ella se multiplican las barras de error.
    inversa: Callable[[Any], Any]


TRANSFORMACIONES = {
    "": Transformacion("no", np.positive, np.ones_like, np.positive),
    "ln": Transformacion("logaritmo natural", np.log, np.reciprocal, np.exp),
    "log10": Transformacion(
        "logaritmo decimal", np.log10, lambda v: 1 / (v * np.log(10)), lambda v: 10**v
    ),
    "inverso": Transformacion("inverso", np.reciprocal, lambda v: v**-2, np.reciprocal),
    "inverso_kelvin": Transformacion(
        "de °C a K, e inverso",
        lambda v: 1 / (v + _CERO_CELSIUS),
        lambda v: (v + _CERO_CELSIUS) ** -2,
        lambda v: 1 / v - _CERO_CELSIUS,
    ),
    "cuadrado": Transformacion("cuadrado", np.square, lambda v: 2 * v, np.sqrt),
    "raiz": Transformacion("raíz cuadrada", np.sqrt, lambda v: 0.5 / np.sqrt(v), np.square),
}


class Eje:
    """Lo elegido en el formulario para la `letra` x o y."""

    def __init__(self, letra: str, e: dict[str, Any]) -> None:
        self.letra, self.columna = letra, e[letra]
        self.sigma = "sigma_x" if letra == "x" else "sigma"  # Como el argumento de `ajustar`.
        self.barras, self.error = e[self.sigma], e[f"error_{letra}"]
        self.resta = numero_tecleado(e[f"restar_{letra}"].strip() or "0")
        self.clave = e[f"transformar_{letra}"]
        self.transformacion = TRANSFORMACIONES[self.clave]

    def barra(self, v: Any) -> Any:
        """El error de lo medido, si las barras son CONTEOS o IGUALES y no una columna."""
        if self.barras == CONTEOS:
            return np.sqrt(np.maximum(v, 1))
        if not self.error.strip() or (error := numero_tecleado(self.error)) <= 0:
            raise ErrorDeDatos(f"Escribe un número positivo en «Error de {self.letra}».")
        return error

    def restar(self, v: pd.Series) -> pd.Series:
        magnitud, unidad = magnitud_y_unidad(str(v.name))
        rotulo = f"{magnitud} {sumando(Valor(-self.resta, 15))}" + f" ({unidad})" * bool(unidad)
        return (v - self.resta).rename(rotulo)

    def transformar(self, v: pd.Series) -> pd.Series:
        """Con el rótulo que ahora le toca, que `etiqueta` reconoce en tres valores de prueba."""
        (magnitud, unidad), nombre = magnitud_y_unidad(str(v.name)), v.name
        f = self.transformacion.f
        if self.clave == "inverso_kelvin":
            if unidad and not unidad.upper().endswith(("C", "℃", "CELSIUS")):
                raise ErrorDeDatos(f"«{nombre}» no está en °C. Elige la transformación «inverso».")
            nombre, f = f"{magnitud} (K)", np.reciprocal
        prueba = sellar(pd.Series([2.0, 3.0, 5.0], name=nombre))
        return self.transformacion.f(v).rename(etiqueta(f(prueba), ""))

    def supuestos(self, nombre: str) -> Iterator[Any]:
        """Lo que debe saber quien lea el informe."""
        celsius = magnitud_y_unidad(nombre)[1] in ("°C", "ºC", "℃", "C")
        if self.barras == CONTEOS:
            yield "El error de cada conteo N es √N (y 1, si N es 0)."
        if self.clave == "inverso_kelvin":
            yield f"«{nombre}» se pasó de °C a kelvin antes de invertirla."
        elif self.clave and celsius and not self.resta:
            yield f"Atención: «{nombre}» se transformó en °C, sin pasarla a kelvin."
        if self.resta:
            resta = Valor(self.resta, 15)
            yield Frase(f"A {self.letra} se le restó ", resta, ", que se tomó como exacto.")
        if self.clave and self.barras:
            derivada = "la derivada de su transformación"
            yield f"Las barras de {self.letra} se multiplicaron por {derivada}."
