"""Cómo se escribe un número, solo o con su incertidumbre."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Literal

from minicuadrados.formato.texto import SUPERINDICES

Notacion = Literal["texto", "unicode", "latex"]
_EXACTO = Context(prec=700)  # Cabe cualquier `float`.


class Formula:
    """Algo matemático: sabe escribirse en cada notación, con punto o con coma decimal."""

    def escribir(self, notacion: Notacion = "texto", coma: bool = False) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.escribir("unicode")


def decimal(v: Decimal, notacion: Notacion = "texto", coma: bool = False) -> str:
    """Un número ya redondeado, con todas sus cifras y sin potencia de diez."""
    cifras = f"{v or abs(v):f}".replace("-", "−" if notacion == "unicode" else "-")
    return cifras.replace(".", "{,}" if notacion == "latex" else ",") if coma else cifras


def por_diez(exponente: int, notacion: Notacion) -> str:
    """El factor 10ⁿ de la notación científica; nada si n es 0."""
    formas = {
        "texto": f"e{exponente:+03}",
        "unicode": f" × 10{str(exponente).translate(SUPERINDICES)}",
        "latex": rf"\times 10^{{{exponente}}}",
    }
    return formas[notacion] if exponente else ""


@dataclass(frozen=True)
class Valor(Formula):
    r"""Un número con tantas cifras significativas (o `decimales`); con `ceros`, escribe todas.

    >>> v = Valor(-0.000012345678, 4)
    >>> print(v.escribir(), v.escribir("unicode", coma=True), v.escribir("latex"), sep=" | ")
    -1.235e-05 | −1,235 × 10⁻⁵ | -1.235\times 10^{-5}
    """

    v: float
    cifras: int = 6
    ceros: bool = False
    decimales: int | None = None

    def escribir(self, notacion: Notacion = "texto", coma: bool = False) -> str:
        if math.isnan(self.v):
            return r"\text{—}" if notacion == "latex" else "—"
        if math.isinf(self.v):
            return "-" * bool(self.v < 0) + {"texto": "inf", "latex": r"\infty"}.get(notacion, "∞")
        exacto = Decimal(float(self.v))
        if self.decimales is not None:
            return decimal(_redondear(exacto, -self.decimales), notacion, coma)
        v = Context(prec=self.cifras).plus(exacto)
        orden = v.adjusted()
        v = _redondear(v, orden + 1 - self.cifras) if self.ceros and v else v.normalize(_EXACTO)
        exponente = 0 if -4 <= orden < self.cifras else orden
        mantisa = v.scaleb(-exponente, _EXACTO)
        return decimal(mantisa, notacion, coma) + por_diez(exponente, notacion)


def completo(v: float) -> Valor:
    """v con todas sus cifras, salvo las que solo son redondeo de un decimal corto.

    >>> completo(0.1 + 0.2).escribir(), completo(1 / 3).escribir()
    ('0.3', '0.3333333333333333')
    """
    if abs(float(f"{v:.12g}") - v) <= 2 * math.ulp(v):
        return Valor(v, 12)
    return Valor(v, next(n for n in (15, 16, 17) if float(f"{v:.{n}g}") == v))


def casi_uno(v: float) -> Valor:
    """r² con los decimales necesarios para que 0.999997 no parezca 1."""
    nueves = -math.floor(math.log10(1 - v)) if 1e-13 < 1 - v < 1 else 0
    return Valor(v, decimales=max(4, nueves + 1))


@dataclass(frozen=True)
class MasMenos(Formula):
    """Un valor ± su error, como en el laboratorio: el error con una cifra (dos si empieza por 1
    o por 2, o las que pida `cifras`), y el valor hasta ese mismo decimal.

    >>> print(MasMenos(9.8412, 0.0871), MasMenos(6.6261e-34, 1.2e-36), sep=" | ")
    9.84 ± 0.09 | (6.626 ± 0.012) × 10⁻³⁴
    """

    valor: float
    error: float
    cifras: int | None = None

    def escribir(self, notacion: Notacion = "texto", coma: bool = False) -> str:
        if not 0 < self.error < math.inf:
            return Valor(self.valor, 12).escribir(notacion, coma)
        numeros, exponente = _al_error([self.valor, self.error], self.error, self.cifras)
        signo = r" \pm " if notacion == "latex" else " ± "
        par = signo.join(decimal(v, notacion, coma) for v in numeros)
        return f"({par}){por_diez(exponente, notacion)}" if exponente else par


@dataclass(frozen=True)
class Intervalo(Formula):
    """Dos extremos, redondeados al mismo decimal que un valor con ese `error`.

    >>> print(Intervalo(9.6412, 10.0412, 0.0871))
    [9.64; 10.04]
    """

    inferior: float
    superior: float
    error: float
    cifras: int | None = None

    def escribir(self, notacion: Notacion = "texto", coma: bool = False) -> str:
        if not (0 < self.error < math.inf and math.isfinite(self.superior - self.inferior)):
            return Valor(math.nan).escribir(notacion)
        extremos, exponente = _al_error([self.inferior, self.superior], self.error, self.cifras)
        par = "; ".join(decimal(v, notacion, coma) for v in extremos)
        return f"[{par}]{por_diez(exponente, notacion)}"


def _al_error(valores: list[float], error: float, cifras: int | None) -> tuple[list[Decimal], int]:
    """Los valores hasta la última cifra del error, y la potencia de diez que comparten."""
    u = Context(prec=12).create_decimal(float(error))  # 0.3 empieza por 3, aunque sea 0.2999…
    if cifras:
        u = Context(prec=cifras).plus(u)
    ultimo = u.adjusted() + 1 - (cifras or (2 if u.as_tuple().digits[0] < 3 else 1))
    # Como a mano: 2.675 sube a 2.68, aunque en binario sea 2.67499…
    redondos = [_redondear(Decimal(repr(float(v))), ultimo, ROUND_HALF_UP) for v in valores]
    mayor = max(v.adjusted() for v in [u, *redondos] if v)
    exponente = mayor if ultimo > 0 or mayor < -3 else 0
    return [v.scaleb(-exponente, _EXACTO) for v in redondos], exponente


def _redondear(v: Decimal, lugar: int, empates: str | None = None) -> Decimal:
    return v.quantize(Decimal(1).scaleb(lugar), empates, _EXACTO)
