"""Problemas de las lecciones 6, 13 y 14: colinealidad, ridge, ajuste robusto y categorías."""

import numpy as np

from minicuadrados.aula import tropiezos
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import (
    PUNTOS,
    abscisas,
    con_signo,
    enteros,
    igual,
    lista,
    num,
    sumandos,
)
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Datos, frase, renglones


def vif(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    x1 = abscisas(azar)
    x2 = x1 + enteros(azar, 0, 4, PUNTOS)
    u, v = x1 - x1.sum() // PUNTOS, x2 - x2.sum() // PUNTOS
    if v.sum() or not 0 < (u @ v) ** 2 < (u @ u) * (v @ v):
        return None
    R2 = (u @ v) ** 2 / ((u @ u) * (v @ v))
    sin_centrar = (x1 @ x2) ** 2 / ((x1 @ x1) * (x2 @ x2))
    errados = {tropiezos.R2_POR_VIF: R2, "Falta invertir: VIF = 1/(1 − R²).": 1 - R2}
    errados["Usaste r, y va r²."] = 1 / (1 - np.sqrt(R2))
    return ProblemaNuevo(
        [frase("Un modelo tiene estos dos predictores."), Datos({"x_1": x1, "x_2": x2})],
        [frase("Calcula el {} de ajustar uno contra el otro, y su VIF.", "R^2")],
        {
            "R²": Numero(
                R2,
                {tropiezos.R_POR_R2: np.sqrt(R2), "Falta restar las medias.": sin_centrar},
                porcentaje=True,
            ),
            "VIF": Numero(1 / (1 - R2), errados),
        },
        [
            "Con dos predictores, $R^2$ es el cuadrado de su correlación.",
            r"$\mathrm{VIF} = 1/(1 - R^2)$. No redondees $R^2$ antes de restarlo.",
        ],
        [
            frase("Restamos las medias: {} y {}.", f"u = {lista(u)}", f"v = {lista(v)}"),
            renglones(
                [
                    rf"R^2 &= \frac{{(\sum u_i v_i)^2}}{{\sum u_i^2 \sum v_i^2}} = "
                    rf"\frac{{{num(u @ v)}^2}}{{{u @ u} \cdot {v @ v}}} {igual(R2)}",
                    rf"\mathrm{{VIF}} &= \frac{{1}}{{1 - R^2}} {igual(1 / (1 - R2))}",
                ]
            ),
        ],
    )


def ridge(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    x = abscisas(azar)
    x, penalizacion = x - x.sum() // PUNTOS, azar.elegir([2, 4, 5, 6, 10, 20])
    y = con_signo(azar, 3) * x + enteros(azar, -2, 2, PUNTOS)
    if y.sum() or not x @ y:
        return None
    Sxx, Sxy = x @ x, x @ y
    errados = {"λ se suma, no se resta.": Sxy / ((Sxx - penalizacion) or np.nan)}
    errados["Se suma λ, no λ²."] = Sxy / (Sxx + penalizacion**2)
    return ProblemaNuevo(
        [frase("Estos datos ya están centrados."), Datos({"x": x, "y": y})],
        [
            frase(
                "Halla la {} que minimiza {}, primero con {} y luego con {}.",
                *("a", r"\sum (y_i - a x_i)^2 + \lambda a^2"),
                *(r"\lambda = 0", rf"\lambda = {penalizacion}"),
            )
        ],
        {"a sin λ": Numero(Sxy / Sxx), "a con λ": Numero(Sxy / (Sxx + penalizacion), errados)},
        [r"Al derivar queda $(\sum x_i^2 + \lambda)\,a = \sum x_i y_i$."],
        [
            renglones(
                [
                    rf"\textstyle\sum x_i^2 &= {Sxx}",
                    rf"\textstyle\sum x_i y_i &= {sumandos(x * y)} = {Sxy}",
                    *(
                        rf"\lambda = {p}: \quad a &= {Sxy}/({Sxx} + {p}) {igual(Sxy / (Sxx + p))}"
                        for p in (0, penalizacion)
                    ),
                ]
            ),
            frase("La penalización encoge la pendiente hacia cero."),
        ],
    )


def robusto(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    mediana, k, lejos = azar.entero(10, 40), 2, azar.elegir([8, 10, 16, 20, 25])
    e = np.array([-azar.entero(1, 2), -azar.entero(0, 1), 0, azar.entero(1, 2), lejos])
    y, w = mediana + e, k / np.maximum(abs(e), k)
    nuevo = w @ y / w.sum()
    texto = "Desde la mediana, da un paso de Huber: pesos {} y media con pesos."
    return ProblemaNuevo(
        [frase("Cinco mediciones de lo mismo incluyen un valor atípico."), Datos({"y": y})],
        [
            frase("a) Calcula su media y su mediana."),
            frase(f"b) {texto}", rf"w_i = \min(1,\ {k}/|e_i|)"),
        ],
        {
            "media": Numero(y.mean()),
            "mediana": Numero(mediana),
            "media con pesos": Numero(
                nuevo, {"Divide entre la suma de los pesos, no entre 5.": w @ y / 5}
            ),
        },
        [r"Los residuos se miden desde la mediana. La media con pesos es $\sum w y/\sum w$."],
        [
            frase("La media es {}; la mediana, {}.", f"{y.sum()}/5 {igual(y.mean())}", mediana),
            Datos({"y": y, "e": e, "w": w}),
            renglones(
                [
                    rf"\frac{{\sum w_i y_i}}{{\sum w_i}} &= {num(w @ y)}/{num(w.sum())} "
                    f"{igual(nuevo)}"
                ]
            ),
        ],
        cifras=4,
    )


def categorias(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    medias = enteros(azar, 5, 30, 3)
    desvios = [np.array([-i, i - j, j]) for i, j in enteros(azar, 1, 3, 6).reshape(3, 2)]
    if len(set(medias)) < 3:
        return None
    Se, S = sum(d @ d for d in desvios), convenio.Se
    partes = {"a₀": Numero(medias[0], {"a₀ es la media de A, no la de todos.": medias.mean()})}
    for nombre, media in zip(("a₁", "a₂"), medias[1:], strict=True):
        mensaje = "Esa es la media del grupo; el coeficiente es su diferencia con la de A."
        partes[nombre] = Numero(media - medias[0], {mensaje: media})
    texto = "Se ajusta {}, donde {} vale 1 en el grupo B y 0 en los demás, e igual {} en el C."
    return ProblemaNuevo(
        [
            frase("Se mide {} tres veces en cada uno de los grupos A, B y C.", "y"),
            Datos({g: m + d for g, m, d in zip("ABC", medias, desvios, strict=True)}),
            frase(texto, r"\hat y = a_0 + a_1 d_B + a_2 d_C", "d_B", "d_C"),
        ],
        [frase("Calcula los tres coeficientes y {}.", S)],
        partes | {f"S{convenio.residual}": Numero(Se)},
        ["El modelo puede darle a cada grupo el valor que quiera, y lo mejor es su media."],
        [
            frase("Las medias de los grupos son {}, y A es la referencia.", lista(medias)),
            renglones(
                [
                    f"a_0 &= {medias[0]}",
                    *(
                        f"a_{j} &= {medias[j]} - {medias[0]} = {medias[j] - medias[0]}"
                        for j in (1, 2)
                    ),
                    f"{S} &= {sumandos(np.ravel(desvios) ** 2)} = {Se}",
                ]
            ),
        ],
    )
