"""El ajuste por mínimos cuadrados tal como se escribe en la pizarra o en un examen.

`cuentas` calcula sin redondear, `pasos` lo redacta, `redondeo` escribe cada número y `hoja` acomoda
y exporta el resultado. `linealizado` añade la ida y la vuelta; `iteraciones`, Gauss-Newton.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import entero, pareja
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.convenio import convenio_de
from minicuadrados.vista.pizarra.cuentas import Calculo
from minicuadrados.vista.pizarra.hoja import Hoja, Titulo
from minicuadrados.vista.pizarra.iteraciones import iterar
from minicuadrados.vista.pizarra.linealizado import ida_y_vuelta
from minicuadrados.vista.pizarra.pasos import seis_pasos

_MAX_PUNTOS = 1_000_000
_MAX_TERMINOS = 10  # grado, o número de predictores
_TITULOS = {
    "cambio": "Cambio de variables",
    "sumas": "Tabla de sumas",
    "ecuaciones": "Ecuaciones normales",
    "eliminacion": "Eliminación de Gauss",
    "polinomio": "Coeficientes y modelo",
    "residuos": "Tabla de residuos",
    "calidad": "Calidad del ajuste",
    "regreso": "Regreso al modelo",
}


def paso_a_paso(
    x: ArrayLike,
    y: ArrayLike,
    grado: int = 1,
    *,
    modelo: Any = None,
    inicial: ArrayLike | None = None,
    iteraciones: int | None = None,
    notacion: str = "curso",
) -> Any:
    r"""El ajuste hecho a mano, de la tabla de sumas a r. Con varias columnas en x, es múltiple.

    Con `modelo` ("exponencial", "potencia" o "saturacion") linealiza, ajusta la recta y regresa.
    Si además hay valores `inicial`, da dos pasos de Gauss-Newton, o las `iteraciones` que pidas;
    entonces vale cualquier modelo de `ajustar_modelo`, o una función f(x, p).
    `notacion="libro"` cuenta n puntos desde 1, escribe Sr y le da a r su signo.
    Cada paso es un atributo del resultado, que se puede mostrar y exportar por separado.

    >>> print(paso_a_paso([0, 1, 2], [1, 2, 6]).polinomio.latex())  # doctest: +ELLIPSIS
    \subsection*{4. Coeficientes y modelo}
    ...
    \hat y &= 0.5 + 2.5\,x
    ...
    """
    if isinstance(grado, str) and modelo is None:
        modelo, grado = grado, 1
    grado, convenio = entero(grado, "grado", 0, _MAX_TERMINOS), convenio_de(notacion)
    datos = np.column_stack(pareja(x, y))
    if len(datos) > _MAX_PUNTOS or datos.shape[1] - 1 > _MAX_TERMINOS:
        raise ErrorDeDatos(
            f"En la pizarra caben {_MAX_PUNTOS} puntos y {_MAX_TERMINOS} predictores, y diste "
            f"{len(datos)} y {datos.shape[1] - 1}. Para un problema así usa ajustar."
        )
    if modelo is not None and grado != 1:
        raise ErrorDeDatos("Da el grado de un polinomio o un modelo, pero no los dos.")
    if inicial is not None or iteraciones is not None or callable(modelo):
        hojas = iterar(datos, modelo, inicial, iteraciones, convenio)
        partes: dict[str, Any] = {"planteamiento": hojas[0], "iteraciones": hojas[1:]}
    else:
        if modelo is None:
            pasos = seis_pasos(Calculo(datos, grado, convenio))
        else:
            pasos = ida_y_vuelta(datos, modelo, convenio)
        hojas = [Hoja([Titulo(f"{i}. {_TITULOS[p]}"), *pasos[p]]) for i, p in enumerate(pasos, 1)]
        partes = dict(zip(pasos, hojas, strict=True))
    return Hoja([apunte for hoja in hojas for apunte in hoja.bloques], **partes)
