"""Cómo se escribe un número en la pizarra: exacto si es breve y, si no, redondeado y con ≈."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from minicuadrados.formato.numeros import Valor, por_diez
from minicuadrados.vista.pizarra.hoja import a_la_vista, corchetes

CIFRAS = 6  # las de un número redondeado, salvo que las cuentas pidan más
CIFRAS_DE_CALCULADORA = 12  # hasta aquí, un decimal exacto se escribe entero
_contexto = cache(Context)


def _dividir(v: Fraction, cifras: int) -> Decimal:
    return _contexto(cifras).divide(*v.as_integer_ratio())


def orden(v: Fraction) -> int:
    """El exponente de v en notación científica: 2 para 314, −3 para 0.002."""
    return _dividir(v, 20).adjusted()


def _redondear(v: Fraction, cifras: int) -> Decimal:
    """v tal como se escribirá: exacto si es un decimal corto; si no, con esas cifras."""
    if (corto := _dividir(v, max(cifras, CIFRAS_DE_CALCULADORA))) == v:
        return corto
    if corto.adjusted() < CIFRAS_DE_CALCULADORA:
        cifras = max(cifras, corto.adjusted() + 1)  # la parte entera no se redondea
    return _dividir(v, cifras)


def copiar(numeros: np.ndarray, cifras: int) -> np.ndarray:
    """Los valores que tomará quien los copie de la pizarra, escritos con esas cifras."""
    return np.frompyfunc(lambda v: Fraction(_redondear(v, cifras)), 1, 1)(numeros)


def _latex(v: Decimal) -> str:
    """Con potencia de diez si es diminuto o si habría que rellenarlo con ceros."""
    if v.adjusted() >= -5 and int(v.as_tuple().exponent) <= 0:
        return f"{v:f}"
    mantisa = f"{v:e}".split("e")[0].rstrip("0").rstrip(".")
    return f"{mantisa} {por_diez(v.adjusted(), 'latex')}" if v else "0"


def flotante(v: float, cifras: int = CIFRAS) -> str:
    """Un número que ya viene en coma flotante, en LaTeX."""
    return Valor(float(v), cifras).escribir("latex")


def flotantes(columna: Any, cifras: int = CIFRAS) -> list[str]:
    """Las celdas a la vista de una columna de esos números."""
    return [flotante(v, cifras) for v in columna[a_la_vista(len(columna))]]


def matriz_latex(M: Any, cifras: int = CIFRAS) -> str:
    """Una matriz de esos números; un vector va como columna."""
    return corchetes([[flotante(v, cifras) for v in fila] for fila in np.reshape(M, (len(M), -1))])


def racional(v: float, ruido: float = 1e-13) -> Fraction:
    """La fracción breve que v aproxima hasta el ruido de la coma flotante, o v mismo."""
    breve = Fraction(v).limit_denominator(9999)
    return breve if abs(breve - v) <= abs(v) * ruido else Fraction(v)


def alineados(valores: list[Fraction], unidad: Fraction) -> list[str]:
    """Una columna redondeada toda al mismo decimal, sin ceros que no hagan falta."""
    while unidad < 1 and any(valores) and all(v % (10 * unidad) == 0 for v in valores):
        unidad *= 10
    return [_latex(Decimal(f"{round(v / unidad)}e{orden(unidad)}")) for v in valores]


def son_cortos(valores: Iterable[Fraction], digitos: int = 8) -> bool:
    """¿Se pueden escribir todos sin redondear, como decimales o como fracciones breves?"""
    return all(
        (v.denominator < 10 ** (digitos // 2) and abs(v.numerator) * v.denominator < 10**digitos)
        or _redondear(v, CIFRAS) == v
        for v in valores
    )


@dataclass(frozen=True)
class Redondeo:
    r"""Escribe números en LaTeX con un mismo criterio: con fracciones, o con tantas cifras.

    >>> print(Redondeo(fracciones=True)(Fraction(-1, 6)), Redondeo().igual(Fraction(2, 300_001)))
    -\frac{1}{6} \approx 6.66664 \times 10^{-6}
    """

    cifras: int = CIFRAS
    fracciones: bool = False

    def __call__(self, v: Fraction) -> str:
        redondeado = _redondear(v, self.cifras)
        if self.fracciones and redondeado != v:
            return rf"{'-' * (v < 0)}\frac{{{abs(v.numerator)}}}{{{v.denominator}}}"
        return _latex(redondeado)

    def exactos(self, *numeros: Fraction) -> bool:
        return self.fracciones or all(_redondear(v, self.cifras) == v for v in numeros)

    def signo(self, *numeros: Fraction) -> str:
        """El que une dos lados en que van esos números: el = nunca miente."""
        return "=" if self.exactos(*numeros) else r"\approx"

    def aviso(self, *numeros: Fraction) -> str:
        texto = f" Los números largos se escriben redondeados a {self.cifras} cifras."
        return "" if self.exactos(*numeros) else texto

    def igual(self, v: Fraction) -> str:
        """«= exacto», «= fracción ≈ decimal» o «≈ decimal»."""
        redondeado = _redondear(v, self.cifras)
        if redondeado == v:
            return f"= {_latex(redondeado)}"
        fraccion = f"= {Redondeo(fracciones=True)(v)} " if son_cortos([v]) else ""
        return rf"{fraccion}\approx {_latex(redondeado)}"

    def cadena(self, cuenta: str, operandos: Iterable[Fraction], valor: Fraction) -> str:
        """«= cuenta = valor», o con ≈ si algún número de la cuenta va redondeado."""
        if not self.exactos(*operandos):
            return rf"\approx {cuenta} \approx {self(valor)}"
        resultado = self.igual(valor)
        return resultado if resultado.startswith(f"= {cuenta}") else f"= {cuenta} {resultado}"

    def raiz(self, v: Fraction, signo: str = "") -> str:
        """«= √v» si la raíz es un decimal exacto; si no, «≈ √v»."""
        holgada = _dividir(v, 3 * self.cifras).sqrt(_contexto(3 * self.cifras))
        r = _redondear(Fraction(holgada), self.cifras)
        return ("= " if Fraction(r) ** 2 == v else r"\approx ") + signo + _latex(r)

    def suma(self, coeficientes: Iterable[Fraction], simbolos: Iterable[str]) -> list[str]:
        """Los sumandos de c₀·s₀ + c₁·s₁ + …, cada uno con su signo."""
        sumandos: list[str] = []
        for c, simbolo in zip(coeficientes, simbolos, strict=True):
            numero = "" if simbolo and abs(c) == 1 else self(abs(c))
            signo = "-" if c < 0 else "+" if sumandos else ""
            union = r"\," if numero and simbolo else ""
            sumandos.append(f"{signo} {numero}{union}{simbolo}".strip())
        return sumandos
