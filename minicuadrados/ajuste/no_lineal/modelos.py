"""Los modelos con nombre. Todos son a·forma(x) y, si la llevan, una constante."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.no_lineal import inicios
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.formulas import Plantilla, Simbolo, letra

COMO_Y, COMO_X, ENTRE_X, ADIMENSIONAL = (1, 0), (0, 1), (0, -1), (0, 0)
_ASINTOTA = "Cuidado: con b < 0 la curva tiene una asíntota vertical en x = −b."


@dataclass(frozen=True)
class Familia:
    """Un modelo sin ajustar todavía.

    Se ajusta con x medida desde uno de los datos, x₀, para que a y b no se estorben aunque x sean
    años: `local(x, x₀)` es esa x, y `devolver(p, x₀)` traduce los parámetros a la x original.
    """

    titulo: str
    patron: Simbolo
    parametros: dict[str, tuple[str, tuple[int, int] | None]]  # Qué es cada uno, y su unidad.
    f: Callable[[Any, Any], Any]
    rejilla: Callable[[Reales, Reales, Reales], Sequence]  # Dónde buscar cada parámetro.
    devolver: Callable[[Any, float], Any] = lambda p, x0: p
    local: Callable[[Reales, float], Reales] = np.subtract
    amplitud: int = 0
    constante: int | None = None
    preferir: Callable[[Reales], Any] = lambda p: p  # Entre parámetros que dan la misma curva.
    reparos: Callable[[Reales], list[str]] = lambda p: []

    def empezar(self, x: Reales, y: Reales, w: Reales) -> Reales:
        """Los valores iniciales que vale la pena probar, del mejor al peor."""
        return inicios.valles(self.f, self.rejilla(x, y, w), self.amplitud, self.constante, x, y, w)

    @property
    def formula(self) -> Plantilla:
        """El lado derecho, con letras."""
        return Plantilla(self.patron, {nombre: letra(nombre) for nombre in self.parametros})


def _girar(p: Reales) -> list[float]:
    """La sinusoide con amplitud y frecuencia positivas, y la fase entre −π y π."""
    a, b, c, d = p
    c = (c if b > 0 else np.pi - c) + np.pi * (a < 0)
    return [abs(a), abs(b), c - 2 * np.pi * round(c / (2 * np.pi)), d]


MODELOS = {
    "exponencial": Familia(
        "Exponencial",
        Simbolo("{a}*exp({b}*x)", "{a}·exp({b}·x)", r"{a}\,e^{{{b}\,x}}"),
        {"a": ("valor en x = 0", COMO_Y), "b": ("tasa", ENTRE_X)},
        lambda x, p: p[0] * np.exp(p[1] * x),
        lambda x, y, w: [1, inicios.tasas(x)],
        lambda p, x0: [p[0] * np.exp(-p[1] * x0), p[1]],
    ),
    "enfriamiento": Familia(
        "Exponencial con constante (enfriamiento)",
        Simbolo("{a}*exp({b}*x) {c:+}", "{a}·exp({b}·x) {c:+}", r"{a}\,e^{{{b}\,x}} {c:+}"),
        {"a": ("exceso en x = 0", COMO_Y), "b": ("tasa", ENTRE_X), "c": ("asíntota", COMO_Y)},
        lambda x, p: p[0] * np.exp(p[1] * x) + p[2],
        lambda x, y, w: [1, inicios.tasas(x), 0],
        lambda p, x0: [p[0] * np.exp(-p[1] * x0), p[1], p[2]],
        constante=2,
    ),
    "potencia": Familia(
        "Potencia",
        Simbolo("{a}*x^({b})", "{a}·x^({b})", r"{a}\,x^{{{b}}}"),
        {"a": ("valor en x = 1", None), "b": ("exponente", ADIMENSIONAL)},
        lambda x, p: p[0] * x ** p[1],
        lambda x, y, w: [1, inicios.tasas(np.log(x[x > 0]))],
        lambda p, x0: [p[0] * np.float64(x0) ** -p[1], p[1]],
        local=np.divide,
    ),
    "saturacion": Familia(
        "Saturación (Michaelis-Menten)",
        Simbolo("{a}*x/({b} + x)", "{a}·x/({b} + x)", r"\frac{{{a}\,x}}{{{b} + x}}"),
        {"a": ("valor límite", COMO_Y), "b": ("x a media altura", COMO_X)},
        lambda x, p: p[0] * (x / (p[1] + x)),
        lambda x, y, w: [1, inicios.asintotas(x)],
        local=lambda x, x0: x,
        reparos=lambda p: [_ASINTOTA] if p[1] < 0 else [],
    ),
    "logaritmico": Familia(
        "Logarítmico",
        Simbolo("{a} {b:+}*ln(x)", "{a} {b:+}·ln x", r"{a} {b:+}\,\ln x"),
        {"a": ("valor en x = 1", COMO_Y), "b": ("cambio por unidad de ln x", COMO_Y)},
        lambda x, p: p[0] + p[1] * np.log(x),
        lambda x, y, w: [0, 1],
        lambda p, x0: [p[0] - p[1] * np.log(x0), p[1]],
        local=np.divide,
        amplitud=1,
        constante=0,
    ),
    "logistico": Familia(
        "Logístico",
        Simbolo(
            "{a}/(1 + exp({b:-}*(x {c:+-})))",
            "{a}/(1 + exp({b:-}·(x {c:+-})))",
            r"\frac{{{a}}}{{1 + e^{{{b:-}\,(x {c:+-})}}}}",
        ),
        {"a": ("valor límite", COMO_Y), "b": ("tasa", ENTRE_X), "c": ("x a media altura", COMO_X)},
        lambda x, p: p[0] / (1 + np.exp(-p[1] * (x - p[2]))),
        lambda x, y, w: [1, *inicios.escalones(x)],
        lambda p, x0: [p[0], p[1], p[2] + x0],
    ),
    "gaussiana": Familia(
        "Pico gaussiano",
        Simbolo(
            "{a}*exp(-0.5*((x {b:+-})/{c})^2) {d:+}",
            "{a}·exp(−½·((x {b:+-})/{c})²) {d:+}",
            r"{a}\,\exp\left[-\frac{{1}}{{2}}\left(\frac{{x {b:+-}}}{{{c}}}\right)^2\right] {d:+}",
        ),
        {
            "a": ("altura", COMO_Y),
            "b": ("centro", COMO_X),
            "c": ("anchura (desviación estándar)", COMO_X),
            "d": ("fondo", COMO_Y),
        },
        lambda x, p: p[0] * np.exp(-0.5 * ((x - p[1]) / p[2]) ** 2) + p[3],
        lambda x, y, w: [1, *inicios.picos(x, y), 0],
        lambda p, x0: [p[0], p[1] + x0, p[2], p[3]],
        constante=3,
        preferir=lambda p: [p[0], p[1], abs(p[2]), p[3]],
    ),
    "sinusoide": Familia(
        "Sinusoide",
        Simbolo(
            "{a}*sin({b}*x {c:+}) {d:+}",
            "{a}·sen({b}·x {c:+}) {d:+}",
            r"{a}\,\mathrm{{sen}}({b}\,x {c:+}) {d:+}",
        ),
        {
            "a": ("amplitud", COMO_Y),
            "b": ("frecuencia angular", ENTRE_X),
            "c": ("fase, en radianes", ADIMENSIONAL),
            "d": ("nivel medio", COMO_Y),
        },
        lambda x, p: p[0] * np.sin(p[1] * x + p[2]) + p[3],
        lambda x, y, w: [1, *inicios.ondas(x, y, w), 0],
        lambda p, x0: [p[0], p[1], p[2] - p[1] * x0, p[3]],
        constante=3,
        preferir=_girar,
    ),
}


def reconocer(modelo: Any) -> str:
    """El nombre, sin que importen mayúsculas, acentos ni el género."""
    texto = unicodedata.normalize("NFD", str(modelo).strip().lower()).replace("\u0301", "")
    for nombre in MODELOS:
        if texto.rstrip("ao") == nombre.rstrip("ao"):
            return nombre
    raise ErrorDeDatos(
        f"No conozco el modelo {modelo!r:.40}: elige entre {', '.join(MODELOS)}, "
        "o pasa tu propia función f(x, p)."
    )
