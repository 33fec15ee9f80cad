"""Una cantidad con su incertidumbre, y cómo pasa la incertidumbre de unas cantidades a otras."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from minicuadrados.ajuste.distribuciones import cuantil, valor_p
from minicuadrados.ajuste.entradas import Reales, numeros
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Ajeno, Frase, Mostrable
from minicuadrados.formato.numeros import MasMenos, Valor

# A dos errores de su valor, g puede apartarse de su tangente esto, medido en errores de g.
# Para 1/b equivale a un error del 19 % en b, con el que el intervalo del 95 % acierta un 93 %.
_COMBA_MAXIMA = 1.25


@dataclass(frozen=True, eq=False)
class Dispersion:
    """Un origen de error, como la s de un ajuste, y los grados de libertad con que se conoce."""

    gl: float = math.inf


@dataclass(frozen=True, repr=False, eq=False)
class Medida(Mostrable):
    """Un `valor` ± su `error` estándar. Guarda lo que aporta cada error independiente, de modo que
    dos medidas que salen del mismo ajuste se combinan con su correlación."""

    valor: float
    aportes: Mapping[tuple[Dispersion, Any], float] = field(default_factory=dict)
    unidad: str = ""
    notas: tuple[Frase, ...] = ()

    @property
    def error(self) -> float:
        return math.hypot(*self.aportes.values())

    @property
    def gl(self) -> float:
        """Los grados de libertad efectivos (fórmula de Welch y Satterthwaite)."""
        partes: dict[Dispersion, float] = defaultdict(float)
        error = self.error or 1
        for (dispersion, _), aporte in self.aportes.items():
            partes[dispersion] += (aporte / error) ** 2
        inverso = sum(parte**2 / dispersion.gl for dispersion, parte in partes.items())
        return 1 / inverso if inverso else math.inf

    def intervalo(self, nivel: float = 0.95) -> tuple[float, float]:
        """(inferior, superior), con la t de Student."""
        margen = cuantil(nivel, self.gl) * self.error
        return self.valor - margen, self.valor + margen

    @property
    def valor_p(self) -> float:
        """Valor p bilateral de la hipótesis «esta cantidad es 0»; `nan` si no hay error."""
        return float(valor_p(self.valor, self.error or math.nan, self.gl))

    @property
    def avisos(self) -> tuple[str, ...]:
        return tuple(map(str, self.notas))

    @property
    def formula(self) -> MasMenos:
        """El valor y su error, redondeados como en el laboratorio."""
        return MasMenos(self.valor, self.error)

    def bloques(self) -> list[Any]:
        return [Frase(self.formula, *[" ", Ajeno(self.unidad)] * bool(self.unidad)), *self.notas]

    def __str__(self) -> str:
        return "\n".join([f"{self.formula} {self.unidad}".rstrip(), *self.avisos])

    __repr__ = __str__

    def __format__(self, formato: str) -> str:
        par = f"{self.valor:{formato}} ± {self.error:{formato}} {self.unidad}".rstrip()
        return "\n".join([par, *self.avisos]) if formato else str(self)

    def _operar(self, *_: Any) -> NoReturn:
        raise ErrorDeDatos(
            "Una medida no es un número: usa su .valor o, para no perder el error, "
            "ajuste.propagar(lambda a, m: 2 * m, medida)."
        )

    __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = __neg__ = __round__ = _operar
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rpow__ = _operar


def como_medida(dato: Any) -> Medida:
    """Una `Medida`, un par (valor, error) o un número exacto."""
    if isinstance(dato, Medida):
        return dato
    par = numeros(dato, "Una de las medidas")
    if par.shape not in ((), (2,)) or (par.ndim and par[1] < 0):
        raise ErrorDeDatos("Cada medida es un par (valor, error), con el error positivo o cero.")
    return Medida(float(par[0]), {(Dispersion(), 0): par[1]}) if par.ndim else Medida(float(par))


def propagar(
    g: Callable[..., Any],
    coeficientes: Callable[[Reales], Reales],
    propios: Sequence[tuple[Dispersion, Any]],
    medidas: Sequence[Medida],
    unidad: str,
) -> Medida:
    """g(coeficientes, *medidas), a primer orden. z dice cuántos errores estándar se desvía cada
    origen de error; `coeficientes(z)` recibe los `propios` del ajuste."""
    origenes = list(dict.fromkeys([*propios, *(o for m in medidas for o in m.aportes)]))
    valores = np.array([m.valor for m in medidas])
    aportes = np.reshape(
        [m.aportes.get(o, 0.0) for m in medidas for o in origenes], (-1, len(origenes))
    )

    centro = coeficientes(np.zeros(len(propios)))

    def en(z: Reales) -> Any:
        return g(coeficientes(z[: len(propios)]), *(valores + aportes @ z))

    def cerca(z: Reales) -> float:
        try:
            return float(np.real_if_close(en(z)).item())
        except (ValueError, TypeError, ArithmeticError):  # Se salió del dominio de g.
            return math.nan

    with np.errstate(all="ignore"):
        valor, ejes = _evaluar(en, len(origenes)), np.eye(len(origenes))
        cambios = [[cerca(h * eje) - cerca(-h * eje) for eje in ejes] for h in (0.01, 0.02)]
        gradiente = np.array([8, -1]) @ cambios / 0.12  # Diferencias centradas de cuarto orden.
        _exigir_tangente(cerca, valor, gradiente)
        inciertos = np.any(coeficientes(np.ones(len(propios))) != centro)
        if inciertos and not (medidas or gradiente.any()):
            raise ErrorDeDatos(
                "La cantidad no cambia con los coeficientes, y saldría sin error. Calcúlala con el "
                "argumento de la función y sin redondear: lambda a: 2 * a[1], no ajuste(t) ni "
                "ajuste.coeficientes."
            )
    notas = tuple(nota for medida in medidas for nota in medida.notas)
    return Medida(valor, dict(zip(origenes, gradiente.tolist(), strict=True)), str(unidad), notas)


def _evaluar(en: Callable[[Reales], Any], origenes: int) -> float:
    try:
        valor = np.asarray(en(np.zeros(origenes)))
    except (TypeError, LookupError, ValueError, AttributeError, ArithmeticError) as causa:
        raise ErrorDeDatos(
            f"No se pudo calcular la cantidad: {causa}. La función recibe el arreglo de "
            "coeficientes y un número por cada medida, como en lambda a: 4 * np.pi**2 / a[1]."
        ) from causa
    if valor.size != 1 or valor.dtype.kind not in "fiu" or not np.isfinite(valor).all():
        raise ErrorDeDatos(
            f"La cantidad debe ser un solo número real y finito, y da {valor!s:.60}. Revisa la "
            "fórmula: busca una división entre 0, o la raíz o el logaritmo de un negativo."
        )
    return float(valor.item())


def _exigir_tangente(g: Callable[[Reales], float], valor: float, gradiente: Reales) -> None:
    """El primer orden cambia g por su tangente: se prueba a dos errores, en muchas direcciones."""
    error, q = math.hypot(*gradiente), len(gradiente)
    oblicuas = np.sin(np.outer(np.arange(1, 13), np.arange(1, q + 1) ** 0.5) * 100)
    rumbos = np.vstack([np.eye(q), oblicuas, *[gradiente] * bool(error)])
    rumbos *= 2 / np.hypot.reduce(rumbos, axis=1, initial=0)[:, None]
    combas = [abs(g(z) - valor - gradiente @ z) for z in np.vstack([rumbos, -rumbos])]
    if not np.max(combas) <= _COMBA_MAXIMA * error + 1e-12 * abs(valor):
        raise ErrorDeDatos(
            f"La cantidad vale {Valor(valor)}, pero un ± engañaría: la fórmula se curva demasiado "
            "dentro de los errores de sus datos (pasa al dividir entre algo que podría ser 0, o en "
            "un máximo o un mínimo). Reduce los errores con más medidas, o da el inverso o el "
            "logaritmo de la cantidad."
        )
