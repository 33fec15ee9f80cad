"""Las opciones de `leer` y las direcciones de las celdas, como en una hoja de cálculo."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from minicuadrados.errores import ErrorDeDatos

_SIN_FIN = 2**31 - 1
_RANGO = re.compile(r"([A-Z]{0,3})([1-9]\d{0,8})?:([A-Z]{0,3})([1-9]\d{0,8})?")
_VALORES = {
    "decimal": (".", ",", ".,", "'"),
    "reloj": ("h:min", "min:s"),
    "dia_primero": (True, False),
}


@dataclass(frozen=True)
class Opciones:
    """Lo que se pidió a `leer`; None deja que decida el archivo."""

    decimal: str | None = None
    separador: str | None = None
    encabezado: int | None = None
    hoja: str | int | None = None
    dia_primero: bool | None = None
    rango: str | None = None
    faltante: Any = None
    reloj: str | None = None
    omitir: Any = None

    def __post_init__(self) -> None:
        for opcion, valores in _VALORES.items():
            escritos = " o ".join(f'"{v}"' if isinstance(v, str) else str(v) for v in valores)
            self._exigir(opcion, getattr(self, opcion) in valores, escritos)
        sep, fila = self.separador, self.encabezado
        es_caracter = isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n'
        self._exigir("separador", es_caracter, r'un carácter, como ";" o "\t"')
        de_nombres = "el número de la fila de los nombres, contado desde 1, o 0 si no los hay"
        self._exigir("encabezado", isinstance(fila, Integral) and int(fila) >= 0, de_nombres)
        son_filas = all(isinstance(i, Integral) and int(i) > 0 for i in como_lista(self.omitir))
        self._exigir("omitir", son_filas, "una lista de filas del archivo, desde 1, como [8, 9]")
        son_marcas = all(isinstance(m, str | Real) for m in como_lista(self.faltante))
        self._exigir("faltante", son_marcas, 'un número, un texto o una lista, como [-999, "ERR"]')
        self._exigir("rango", all(self.limites()), 'un rectángulo como "B3:D20", "B:D" o "3:20"')

    def _exigir(self, opcion: str, vale: bool, esperado: str) -> None:
        if (valor := getattr(self, opcion)) is not None and not vale:
            raise ErrorDeDatos(f"{opcion} debe ser {esperado}; no {valor!r}.")

    def con_final(self, traspuesta: bool) -> bool:
        """Si `rango` dice dónde acaba la tabla: entonces ninguna fila sale por sus números."""
        return self.limites()[traspuesta].stop < _SIN_FIN

    def limites(self) -> tuple[range, range]:
        """Las filas y las columnas de `rango`, desde 1.

        >>> Opciones(rango="B3:D20").limites()
        (range(3, 21), range(2, 5))
        """
        partes = _RANGO.fullmatch(re.sub(r"[\s$]", "", str(self.rango or ":")).upper())
        if not partes:
            return range(0), range(0)
        a, i, b, j = partes.groups()
        columnas = range(numero_de_columna(a) or 1, numero_de_columna(b) + 1 if b else _SIN_FIN)
        return range(int(i or 1), int(j) + 1 if j else _SIN_FIN), columnas


def como_lista(valor: Any) -> list[Any]:
    """Una opción que admite un valor, varios o ninguno."""
    if isinstance(valor, Iterable) and not isinstance(valor, str):
        return list(valor)
    return [] if valor is None else [valor]


def numero_de_columna(letras: str) -> int:
    """A es 1; AA, 27."""
    return sum(26**k * (ord(letra) - 64) for k, letra in enumerate(reversed(letras)))


def letras_de_columna(numero: int) -> str:
    """1 es A; 27, AA."""
    return letras_de_columna((numero - 1) // 26) + chr(65 + (numero - 1) % 26) if numero else ""
