"""Encuentra una columna por su nombre, aunque no se escriba entero, o por su posición."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from minicuadrados.errores import ErrorDeDatos

_PISTAS = ("sin_nombres", "nombres_sueltos", "otra_tabla", "hoja")  # dónde más puede estar


def posicion_de(tabla: pd.DataFrame, clave: Any) -> int:
    """La posición de una columna. Se prueba de lo más estricto a lo más laxo."""
    if not isinstance(clave, str | int | float | np.number):
        raise ErrorDeDatos(
            f"Pide cada columna por nombre o por posición, no con un {type(clave).__name__}."
        )
    nombres = list(tabla.columns)
    es_posicion = isinstance(clave, int | np.integer) and -len(nombres) <= clave < len(nombres)
    if es_posicion and clave not in nombres:
        return int(clave)
    pedido, pisos = str(clave), tabla.attrs.get("encabezados", {})
    criterios: tuple[Callable[[str], bool], ...] = (
        lambda n: n == pedido,
        lambda n: _sin_unidad(n) == pedido.strip(),  # «t (s)» no es «T (°C)»
        lambda n: _llano(n) == _llano(pedido),
        lambda n: _llano(_sin_unidad(n)) == _llano(pedido),
        lambda n: any(pedido in (p, _sin_unidad(p)) for p in pisos.get(n, ())),
        lambda n: any(_llano(pedido) in map(_llano, (p, _sin_unidad(p))) for p in pisos.get(n, ())),
        lambda n: _llano(n).startswith(
            (f"{_llano(pedido)} ", f"{_llano(pedido)}(", f"{_llano(pedido)}/")
        ),
    )
    for criterio in criterios:
        halladas = [j for j, nombre in enumerate(nombres) if criterio(str(nombre))]
        if len(halladas) == 1:
            return halladas[0]
        if halladas:
            raise ErrorDeDatos(
                f"«{clave}» puede ser varias columnas: {_lista(nombres, halladas)}. "
                "Escribe su nombre completo o su posición."
            )
    avisos = getattr(tabla.attrs.get("origen"), "avisos", ())
    pistas = [f" {aviso}" for aviso in avisos if aviso.clase in _PISTAS]
    raise ErrorDeDatos(
        f"La tabla no tiene la columna «{clave}». Elige, por nombre o por posición, entre: "
        f"{_lista(nombres, range(len(nombres)))}.{''.join(pistas)}"
    )


def _lista(nombres: list[Any], lugares: Iterable[int]) -> str:
    return ", ".join(f"{j} «{nombres[j]}»" for j in lugares)


def _sin_unidad(nombre: str) -> str:
    return re.sub(r"(?:\s*(?:\([^()]*\)|\[[^][]*\])){1,2}$", "", nombre.strip())


def _llano(nombre: str) -> str:
    letras = unicodedata.normalize("NFKD", nombre).casefold().replace("_", " ")
    return " ".join("".join(c for c in letras if not unicodedata.combining(c)).split())
