"""Problemas de las lecciones 9 y 14: errores estándar, intervalos, palanca y pruebas F."""

from typing import Any

import numpy as np

from minicuadrados.aula import tropiezos
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import (
    PUNTOS,
    abscisas,
    con_signo,
    igual,
    num,
    polinomio,
    residuos_de,
    sumandos,
)
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Apunte, Datos, frase, renglones

T_95 = 3.182  # con tres grados de libertad
CON_NORMAL = "Usaste 1.96, de la normal. Con σ estimada va la t de Student."


class Recta:
    """Cinco puntos con su recta ya ajustada, y las cuentas de las que parten varios temas."""

    def __init__(self, azar: Azar, convenio: Convenio, pendiente: int | None = None) -> None:
        x = abscisas(azar)
        self.a = [azar.entero(1, 12), pendiente or con_signo(azar, 5)]
        self.e: Any = azar.elegir(residuos_de(np.vander(x, 2)))
        self.x, self.y, self.media = x, self.a[0] + self.a[1] * x + self.e, x.sum() // PUNTOS
        self.Sxx, self.Se = np.sum((x - self.media) ** 2), self.e @ self.e
        self.s = np.sqrt(self.Se / 3)
        modelo, suma = rf"\hat y = {polinomio(self.a)}", f"{convenio.Se} = {self.Se}"
        self.planteo: list[Apunte] = [
            frase("La recta de mínimos cuadrados de estos datos es {}, con {}.", modelo, suma),
            Datos({"x": x, "y": self.y}),
        ]
        self.lineas = [
            rf"\bar x &= {self.media}, \quad S_x = \textstyle\sum (x_i - \bar x)^2 = "
            rf"{sumandos((x - self.media) ** 2)} = {self.Sxx}",
            rf"s_{{y/x}} &= \sqrt{{{self.Se}/(5 - 2)}} {igual(self.s)}",
        ]

    def proporcional(self, valor: float, otros: dict[str, float], potencia: int = 1) -> Numero:
        """Algo que depende de s_y/x, con los tropiezos de quien la calcula mal."""
        errados = {
            f"{tropiezos.GRADOS_DE_LIBERTAD} ¿Dividiste entre {d}?": valor
            * (3 / d) ** (potencia / 2)
            for d in (2, 4, 5)
        }
        return Numero(valor, errados | otros)


def pendiente(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    r = Recta(azar, convenio)
    error, a1 = r.s / np.sqrt(r.Sxx), r.a[1]
    errados = {
        "Ese es s_y/x: falta dividirlo entre la raíz de Σ(x − x̄)².": r.s,
        "Falta la raíz de Σ(x − x̄)².": r.s / r.Sxx,
        "Usaste Σx²: hay que restar antes la media.": r.s / np.sqrt(r.x @ r.x),
    }
    extremos = {
        nombre: Numero(a1 + lado * T_95 * error, {CON_NORMAL: a1 + lado * 1.96 * error})
        for nombre, lado in (("extremo inferior", -1), ("extremo superior", 1))
    }
    texto = "Calcula el error estándar de la pendiente, su {} y su intervalo del 95 % (usa {})."
    veredicto = "no contiene" if abs(a1) > T_95 * error else "contiene"
    inferior, superior = (num(parte.respuesta) for parte in extremos.values())
    return ProblemaNuevo(
        r.planteo,
        [frase(texto, "t", f"t^* = {T_95}")],
        {"error estándar": r.proporcional(error, errados), "t": Numero(a1 / error), **extremos},
        [r"El error estándar de la pendiente es $s_{y/x}/\sqrt{\sum (x_i - \bar x)^2}$."],
        [
            renglones(
                [
                    *r.lineas,
                    rf"\mathrm{{EE}} &= s_{{y/x}}/\sqrt{{S_x}} {igual(error)}",
                    rf"t &= a_1/\mathrm{{EE}} {igual(a1 / error)}",
                    rf"a_1 \pm t^*\,\mathrm{{EE}} &\approx {a1} \pm {num(T_95 * error)}",
                ]
            ),
            frase(
                f"El intervalo va de {{}} a {{}} y {veredicto} el cero.",
                inferior.strip("()"),
                superior.strip("()"),
            ),
        ],
    )


def prediccion(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    r = Recta(azar, convenio)
    x0 = r.media + con_signo(azar, 4)
    h, centro = 1 / 5 + (x0 - r.media) ** 2 / r.Sxx, r.a[0] + r.a[1] * x0
    media, nuevo = T_95 * r.s * np.sqrt([h, 1 + h])
    texto = "En {}, calcula {} y el margen del 95 % para la media y para un dato nuevo (usa {})."
    return ProblemaNuevo(
        r.planteo,
        [frase(texto, f"x_* = {x0}", r"\hat y", f"t^* = {T_95}")],
        {
            "ŷ": Numero(centro),
            "margen de la media": r.proporcional(
                media, {CON_NORMAL: media * 1.96 / T_95, "Ese es el de un dato nuevo.": nuevo}
            ),
            "margen de un dato nuevo": r.proporcional(
                nuevo,
                {
                    "Falta el 1 bajo la raíz: el dato nuevo trae su propio error.": media,
                    "Falta h bajo la raíz: la recta también es incierta.": T_95 * r.s,
                },
            ),
        },
        [
            r"Calcula $h = 1/5 + (x_* - \bar x)^2/\sum (x_i - \bar x)^2$.",
            r"Los márgenes son $t^* s_{y/x} \sqrt{h}$ y $t^* s_{y/x} \sqrt{1 + h}$.",
        ],
        [
            renglones(
                [
                    *r.lineas,
                    rf"\hat y &= {r.a[0]} + {num(r.a[1])} \cdot {num(x0)} = {centro}",
                    rf"h &= 1/5 + {(x0 - r.media) ** 2}/{r.Sxx} {igual(h)}",
                    rf"t^* s_{{y/x}} \sqrt{{h}} &{igual(media)}",
                    rf"t^* s_{{y/x}} \sqrt{{1 + h}} &{igual(nuevo)}",
                ]
            )
        ],
    )


def palanca(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    r, i = Recta(azar, convenio), azar.elegir([0, -1])
    x, e = r.x[i], r.e[i]
    if not e:
        return None
    h = 1 / 5 + (x - r.media) ** 2 / r.Sxx
    estudentizado, fallo = e / (r.s * np.sqrt(1 - h)), e / (1 - h)
    texto = (
        "Para el punto con {}, calcula su palanca {}, su residuo estudentizado (con el {} de los "
        "cinco puntos) y por cuánto fallaría la recta ajustada sin él."
    )
    sin_raiz = {"Bajo s_y/x va la raíz de 1 − h.": e / (r.s * (1 - h))}
    return ProblemaNuevo(
        r.planteo,
        [frase(texto, f"x = {x}", "h", "s_{y/x}")],
        {
            "h": Numero(h, {"Falta sumar 1/5, la palanca de un punto en la media.": h - 1 / 5}),
            "residuo estudentizado": r.proporcional(
                estudentizado, {"Falta dividir entre √(1 − h).": e / r.s, **sin_raiz}, potencia=-1
            ),
            "fallo sin él": Numero(fallo, {"Aquí va 1 − h, sin raíz.": e / np.sqrt(1 - h)}),
        },
        [
            r"En una recta, $h = 1/5 + (x - \bar x)^2/\sum (x_i - \bar x)^2$.",
            r"El residuo estudentizado es $e/(s_{y/x}\sqrt{1 - h})$, y el fallo, $e/(1 - h)$.",
        ],
        [
            renglones(
                [
                    *r.lineas,
                    rf"e &= {r.y[i]} - {num(r.y[i] - e)} = {e}",
                    rf"h &= 1/5 + {(x - r.media) ** 2}/{r.Sxx} {igual(h)}",
                    rf"\frac{{e}}{{s_{{y/x}} \sqrt{{1 - h}}}} &{igual(estudentizado)}",
                    rf"\frac{{e}}{{1 - h}} &{igual(fallo)}",
                ]
            )
        ],
    )


def anova(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    m, gl = azar.entero(2, 4), azar.entero(8, 25)
    puntos, Se = gl + m + 1, gl * azar.entero(2, 9)
    St, S = Se + 10 * m * azar.entero(2, 20), convenio.Se
    F, r2, ajustado = (St - Se) / m / (Se / gl), 1 - Se / St, 1 - Se / gl / (St / (puntos - 1))
    texto = f"Un modelo con término independiente y {m} predictores se ajusta a {puntos} puntos."
    sin_a0 = f"{tropiezos.GRADOS_DE_LIBERTAD} ¿Olvidaste contar a₀?"
    return ProblemaNuevo(
        [frase(texto + " Resultan {} y {}.", f"S_t = {St}", f"{S} = {Se}")],
        [frase("Calcula {}, {} ajustado y el estadístico {}.", "r^2", "r^2", "F")],
        {
            "r²": Numero(r2, {"Esa es la parte sin explicar.": Se / St}, porcentaje=True),
            "r² ajustado": Numero(
                ajustado, {sin_a0: 1 - Se / (gl + 1) / (St / (puntos - 1))}, porcentaje=True
            ),
            "F": Numero(
                F,
                {
                    sin_a0: F * (gl + 1) / gl,
                    "La parte explicada tiene un grado por predictor: a₀ no cuenta.": F
                    * m
                    / (m + 1),
                    "Falta dividir cada suma entre sus grados de libertad.": (St - Se) / Se,
                },
            ),
        },
        [f"Los grados de libertad son {m} (explicada), {gl} (residuos) y {puntos - 1} (total)."],
        [
            frase("A los residuos les quedan {} grados de libertad.", f"{puntos} - {m + 1} = {gl}"),
            renglones(
                [
                    rf"r^2 &= 1 - {Se}/{St} {igual(r2)}",
                    rf"r^2_{{\mathrm{{aj}}}} &= 1 - \frac{{{Se}/{gl}}}{{{St}/{puntos - 1}}} "
                    f"{igual(ajustado)}",
                    rf"F &= \frac{{({St} - {Se})/{m}}}{{{Se}/{gl}}} {igual(F)}",
                ]
            ),
        ],
        cifras=4,
    )


def f_parcial(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    m, nuevos, gl = azar.entero(1, 3), azar.entero(2, 3), azar.entero(10, 30)
    grande = gl * azar.entero(2, 8)
    chico, puntos, S = grande + nuevos * azar.entero(3, 40), gl + m + nuevos + 1, convenio.Se
    F = (chico - grande) / nuevos / (grande / gl)
    texto = (
        f"Con {puntos} puntos, un modelo de {m + 1} coeficientes deja {{}}. Al añadirle {nuevos} "
        "predictores, baja a {}."
    )
    errados = {
        "Abajo va el modelo grande, con sus grados de libertad.": F
        * grande
        / gl
        / (chico / (gl + nuevos)),
        "Falta dividir la mejora entre el número de predictores añadidos.": F * nuevos,
    }
    return ProblemaNuevo(
        [frase(texto, f"{S} = {chico}", f"{S} = {grande}")],
        [frase("Da los grados de libertad del modelo grande y la {} parcial.", "F")],
        {
            "grados de libertad": Numero(gl, {"Esos son los del modelo pequeño.": gl + nuevos}),
            "F": Numero(F, errados),
        },
        ["Compara la mejora por coeficiente añadido con la varianza residual del modelo grande."],
        [
            renglones(
                [
                    rf"\nu &= {puntos} - {m + 1 + nuevos} = {gl}",
                    rf"F &= \frac{{({chico} - {grande})/{nuevos}}}{{{grande}/{gl}}} {igual(F)}",
                ]
            ),
            frase("Si los predictores añadidos fueran puro ruido, {} rondaría el 1.", "F"),
        ],
    )
