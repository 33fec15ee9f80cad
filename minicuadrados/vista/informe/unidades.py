"""El álgebra de las unidades: de «T² (s²)» contra «L (m)» sale una pendiente en s²/m.

Una unidad es un producto de símbolos con sus exponentes. No se convierte nada: cm/m se queda así.
"""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.rotulos import magnitud_y_unidad, simbolos
from minicuadrados.formato.texto import SUPERINDICES

_SIN_DIMENSION = re.compile(r"(?i)(ln|log[\d₁₀]*|ph|abs|absorbancia|cuentas|conteos?)\b")
_FACTOR = re.compile(
    r"""(?:^|\s*([/·⋅*\s])\s*) (√)?
    (?: ((?:[^\W\d_]|[°%$€])+) | \(((?:[^()]|\([^()]*\))+)\) | 1(?!\d) )  # símbolo, (grupo) o 1
    \^?(-?\d{1,2})?""",
    re.VERBOSE,
)
_DERIVADAS = {"N": "kg·m/s²", "J": "kg·m²/s²", "W": "kg·m²/s³", "Pa": "kg/(m·s²)", "Hz": "1/s"}
_DERIVADAS |= {"V": "kg·m²/(s³·A)", "Ω": "kg·m²/(s³·A²)"}
_A_LA_LINEA = {signo: cifra for cifra, signo in SUPERINDICES.items()} | {ord("−"): ord("-")}


@dataclass(frozen=True)
class Unidad:
    """
    >>> print(unidad("J/(mol·K)") * unidad("K"), unidad("s2/m") ** -1, unidad("min") ** -1)
    J/mol m/s² min⁻¹
    """

    factores: tuple[tuple[str, Fraction], ...] = ()

    def __mul__(self, otra: "Unidad") -> "Unidad":
        suma: Any = Counter(dict(self.factores))
        suma.update(dict(otra.factores))
        return Unidad(tuple((simbolo, n) for simbolo, n in suma.items() if n))

    def __pow__(self, n: float) -> "Unidad":
        veces = Fraction(n).limit_denominator(100)
        return Unidad(tuple((simbolo, k * veces) for simbolo, k in self.factores if veces))

    def equivale(self, otra: "Unidad") -> bool:
        """N equivale a kg·m/s², pero cm no equivale a m."""
        resto = self * otra**-1
        for simbolo, n in resto.factores:
            if simbolo in _DERIVADAS:
                resto *= (unidad(_DERIVADAS[simbolo]) * unidad(simbolo) ** -1) ** float(n)
        return not resto.factores

    @property
    def conocida(self) -> bool:
        """¿No depende de ninguna columna que calle su unidad?"""
        return not any(simbolo.startswith("[") for simbolo, _ in self.factores)

    def __str__(self) -> str:
        arriba = [_elevado(simbolo, n) for simbolo, n in self.factores if n > 0]
        abajo = [_elevado(simbolo, -n if arriba else n) for simbolo, n in self.factores if n < 0]
        if not arriba or not abajo:
            return "·".join(arriba or abajo)
        return "·".join(arriba) + (f"/({'·'.join(abajo)})" if len(abajo) > 1 else f"/{abajo[0]}")


def _elevado(simbolo: str, n: Fraction) -> str:
    if n.denominator > 1:
        return f"{simbolo}^({n})"
    return simbolo + (str(n).translate(SUPERINDICES) if n != 1 else "")


def unidad(texto: str) -> Unidad:
    """Lee «m/s²», «kg m-3» o «J/(mol·K)». Lo que admite dos lecturas, como «J/mol·K», o no es un
    producto de símbolos, queda entero entre paréntesis."""
    texto = texto.strip()
    if texto.casefold() in ("", "-", "adimensional"):
        return Unidad()
    return _producto(texto.translate(_A_LA_LINEA)) or Unidad(((f"({texto})", Fraction(1)),))


def _producto(texto: str) -> Unidad | None:
    total, divide, lugar = Unidad(), False, 0
    while lugar < len(texto):
        if not (partes := _FACTOR.match(texto, lugar)):
            return None
        signo, raiz, simbolo, grupo, n = partes.groups()
        base = Unidad(((simbolo, Fraction(1)),)) if simbolo else _producto(grupo or "")
        if base is None or (divide and signo != "/") or simbolo in ("de", "del", "por", "desde"):
            return None
        divide, lugar = signo == "/", partes.end()
        total *= base ** (int(n or 1) * (0.5 if raiz else 1) * (-1 if divide else 1))
    return total


def unidad_de_columna(nombre: str, letra: str) -> Unidad:
    """La unidad que trae el nombre. Si no trae ninguna queda como [x] o [y]: callarla daría por
    buena una unidad falsa."""
    magnitud, escrita = magnitud_y_unidad(nombre)
    if escrita or _SIN_DIMENSION.match(magnitud):
        return unidad(escrita)
    return Unidad(((f"[{letra}]", Fraction(1)),))


def unidades_de_coeficientes(ajuste: Ajuste) -> list[Unidad | None]:
    """La unidad de cada coeficiente, o None si el modelo no permite saberla."""
    letras = ("y", *simbolos(len(ajuste.nombres_x)))
    bases = list(map(unidad_de_columna, (ajuste.nombre_y, *ajuste.nombres_x), letras))
    if ajuste.niveles:  # Los ceros y unos de una categoría no tienen unidad.
        for j, nombre in enumerate(ajuste.nombres_x, 1):
            bases[j] = bases[j] if nombre in ajuste.niveles.nombres else Unidad()
    unidades: list[Unidad | None] = []
    for potencias in ajuste.dimensiones:
        total = Unidad()
        for base, n in zip(bases, potencias or (), strict=False):
            total *= base**n
        unidades.append(None if potencias is None else total)
    return unidades
