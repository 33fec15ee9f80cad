"""Una función f(x, p) frente a sus datos: el problema que se minimiza, y sus derivadas."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import Reales, lugar, numeros, vector
from minicuadrados.errores import ErrorDeDatos, NoConverge

EPS = math.ulp(1.0)
_MAX_PARAMETROS = 100
FuncionModelo = Callable[[Reales, Reales], ArrayLike]
Ajustados = Callable[[Reales], Reales]


class Punto(NamedTuple):
    """Unos parámetros, con su curva y la suma de los cuadrados de sus residuos."""

    p: Reales
    curva: Reales
    Se: float


class Problema:
    """Minimizar Se = ‖y − f(p)‖². y y f van multiplicadas por √w y divididas entre una `escala`."""

    def __init__(self, f: FuncionModelo, x: Reales, y: Reales, raiz_de_pesos: Reales | None):
        raiz = 1.0 if raiz_de_pesos is None else raiz_de_pesos
        self.escala = float(abs(y * raiz).max()) or 1.0
        self._f, self._x, self._factor = f, x, raiz / self.escala
        self.y = y * self._factor

    def f(self, p: Reales) -> Reales:
        return np.asarray(self._f(self._x, p.copy())).ravel() * self._factor

    def en(self, p: Reales) -> Punto:
        curva = self.f(p)
        e = self.y - curva
        return Punto(p, curva, e.dot(e))

    @property
    def St(self) -> float:
        """La Se de la mejor constante."""
        raiz = np.broadcast_to(self._factor / np.max(self._factor), self.y.shape)
        return norma(self.y - raiz * raiz.dot(self.y) / raiz.dot(raiz)) ** 2

    def reducido(self, puntos: int) -> "Problema":
        """El mismo problema, con menos puntos."""
        filas = filas_de_ensayo(self.y, puntos)
        factor = np.broadcast_to(self._factor, self.y.shape)[filas]
        return Problema(self._f, self._x[filas], self.y[filas] / factor, factor)


def filas_de_ensayo(y: Reales, cuantas: int) -> np.ndarray:
    """Los extremos de y, y filas repartidas con el paso áureo, que no cae en ningún periodo."""
    filas = (np.arange(cuantas) * 0.6180339887498949 % 1 * len(y)).astype(int)
    filas[:2] = y.argmax(), y.argmin()
    return filas


def revisar_inicio(f: FuncionModelo, x: Reales, inicial: Any) -> Reales:
    """Los valores iniciales, si con ellos f da un número por punto."""
    p = vector(np.atleast_1d(inicial), "inicial").copy()
    if not callable(f):
        raise ErrorDeDatos("El modelo debe ser una función f(x, p), con los parámetros en p.")
    if not 0 < len(p) <= _MAX_PARAMETROS:
        raise ErrorDeDatos(f"inicial trae {len(p)} valores: deben ser de 1 a {_MAX_PARAMETROS}.")
    exigir_puntos(len(x), len(p))
    try:
        with np.errstate(all="ignore"):
            curva = np.asarray(f(x, p.copy()))
    except (TypeError, LookupError, ValueError, AttributeError, ArithmeticError) as causa:
        raise ErrorDeDatos(
            f"No se pudo calcular f(x, inicial): {causa}. f recibe todo el arreglo x y un arreglo "
            "p con un valor por parámetro, como en lambda x, p: p[0] * np.exp(p[1] * x)."
        ) from causa
    if curva.dtype.kind == "f" and (malos := ~np.isfinite(curva)).any():
        raise ErrorDeDatos(
            f"Con ese inicial, f(x, inicial) vale {curva[malos][0]}{lugar(malos)}. Parte de "
            "valores que no la desborden, ni dividan entre 0, ni la saquen de su dominio."
        )
    if (forma := numeros(curva, "f(x, inicial)").shape) not in ((len(x),), (len(x), 1)):
        raise ErrorDeDatos(f"f(x, p) tiene forma {forma}: debe dar un valor por cada valor de y.")
    return p


def exigir_puntos(puntos: int, parametros: int) -> None:
    if puntos < parametros:
        raise ErrorDeDatos(f"Hay {parametros} parámetros y solo {puntos} puntos: faltan datos.")


def norma(v: Reales) -> np.float64:
    return v.dot(v) ** 0.5


def jacobiana(f: Ajustados, p: Reales, curva: Reales | None = None) -> tuple[Reales, Reales]:
    """J[i, j] = ∂fᵢ/∂pⱼ por diferencias centradas, y el incremento h de cada parámetro."""
    curva = f(p) if curva is None else curva
    Jt, redondeo = np.empty((len(p), len(curva))), EPS * norma(curva)
    h = [_derivar(f, p, j, curva, redondeo, Jt[j]) for j in range(len(p))]
    return Jt.T, np.array(h)


def _derivar(
    f: Ajustados, p: Reales, j: int, curva: Reales, redondeo: float, columna: Reales
) -> float:
    """Escribe ∂f/∂pⱼ en la `columna` y da el h que usó. Como no se conocen las unidades de pⱼ,
    h se busca: si es grande, la curva se comba, y si es pequeño, solo se ve el redondeo."""
    h, salto, intentos = 1e-5 * (abs(p[j]) or 1.0), np.zeros(len(p)), []
    for _ in range(60):
        salto[j] = (p[j] + h) - p[j]  # El incremento que de verdad se aplica.
        diferencia, atras = f(p + salto) - curva, f(p - salto) - curva
        comba = norma(diferencia + atras)
        diferencia -= atras
        cambio = norma(diferencia)
        error = (comba / cambio) ** 2 + redondeo / cambio
        if error < 1e-4:
            intentos.append((error, salto[j]))
            if intentos[-1] == min(intentos):
                np.multiply(diferencia, 0.5 / salto[j], out=columna)
        if error < 1e-9 or len(intentos) > 8:
            break
        h *= 8 if comba * comba <= redondeo * max(cambio, 100 * redondeo) < np.inf else 1 / 5
    if not intentos:
        raise NoConverge(f"ahí el modelo no cambia con p[{j}], o cambia a saltos")
    return min(intentos)[1]


def jacobiana_rapida(f: Ajustados, p: Reales, curva: Reales) -> Reales:
    """J con una sola evaluación por parámetro: la mitad de trabajo y, a lo sumo, ocho cifras."""
    Jt = np.empty((len(p), len(curva)))
    for j, valor in enumerate(p.tolist()):
        q = p.copy()
        q[j] = movido = valor + 1.5e-8 * (abs(valor) or 1)
        np.multiply(f(q) - curva, 1 / (movido - valor), out=Jt[j])
    return Jt.T
