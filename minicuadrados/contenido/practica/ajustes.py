"""Problemas de las lecciones 1 a 5: residuos, ecuaciones normales y Ruffini."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from minicuadrados.aula import tropiezos
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import (
    PUNTOS,
    abscisas,
    coeficiente,
    con_signo,
    enteros,
    igual,
    lista,
    polinomio,
    residuos_de,
    sumandos,
)
from minicuadrados.vista.pizarra import paso_a_paso
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Apunte, Datos, frase, renglones
from minicuadrados.vista.pizarra.ruffini import tabla_ruffini

MODELOS = {  # nombre: (artículo, lado derecho de la ecuación)
    "recta": ("la", "a_0 + a_1 x"),
    "parábola": ("la", "a_0 + a_1 x + a_2 x^2"),
    "plano": ("el", "a_0 + a_1 x_1 + a_2 x_2"),
    "cúbica": ("la", "a_0 + a_1 x + a_2 x^2 + a_3 x^3"),
}
PISTAS = [
    r"La primera ecuación normal es $5\,a_0 + \ldots = \sum y_i$. Cada una de las otras sale de "
    "multiplicar, dentro de las sumas, por lo que acompaña a su coeficiente.",
    "Los coeficientes son enteros y los residuos suman cero: compruébalo antes de seguir.",
]


def _diseno(modelo: str, azar: Azar) -> Any:
    """La matriz C, o None si la eliminación no saldría con números cómodos."""
    if modelo == "parábola":
        C = np.vander(np.arange(-2, 3) + azar.elegir([-1, 1, 2]), 3, increasing=True)
    else:
        topes = [9] if modelo == "recta" else [5, 5]
        filas = sorted({tuple(azar.entero(0, tope) for tope in topes) for _ in range(PUNTOS)})
        C = np.array([(1, *fila) for fila in filas])
    if len(C) < PUNTOS or (C.sum(axis=0) % PUNTOS).any():  # medias enteras
        return None
    centrada = C[:, 1:] - C[:, 1:].sum(axis=0) // PUNTOS
    S = centrada.T @ centrada
    if len(S) == 2 and (S[0, 0] * S[1, 1] == S[0, 1] ** 2 or not S[0, 1] or 2 * S[0, 1] % S[0, 0]):
        return None  # el segundo paso de la eliminación existe y multiplica por un medio entero
    return C


def completo(modelo: str, azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    """Elige los coeficientes y les suma residuos que no alteran el ajuste."""
    C = _diseno(modelo, azar)
    if C is None or not len(posibles := residuos_de(C)):
        return None
    a = [con_signo(azar, tope) for tope in (12, 6, 3)[: C.shape[1]]]
    return _ajuste(modelo, C, a, azar.elegir(posibles), convenio)


def cubica(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    """Con x simétrica, las sumas impares se anulan y el sistema se parte en dos."""
    a = [con_signo(azar, tope) for tope in (9, 5, 3, 2)]
    e = azar.elegir([-1, 1]) * np.array([1, -4, 6, -4, 1])
    return _ajuste("cúbica", np.vander(np.arange(-2, 3), 4, increasing=True), a, e, convenio)


def _ajuste(modelo: str, C: Any, a: list[int], e: Any, convenio: Convenio) -> ProblemaNuevo:
    y, (articulo, ecuacion), plano = C @ a + e, MODELOS[modelo], modelo == "plano"
    xs = {"x_1": C[:, 1], "x_2": C[:, 2]} if plano else {"x": C[:, 1]}
    texto = f"Ajusta por mínimos cuadrados {articulo} {modelo} {{}} a estos datos."
    calidad = [convenio.Se, "S_t", "s_{y/x}", "r^2", "r"]
    incisos = [
        frase("a) Haz la tabla de sumas y plantea las ecuaciones normales."),
        frase("b) Resuélvelas por eliminación de Gauss y escribe el modelo."),
        frase("c) Calcula los residuos, {}, {}, {}, {} y {}.", *calidad),
    ]
    partes = _coeficientes(C, y, a) | _calidad(y, e, len(a), convenio)
    x, grado = (C[:, 1:], 1) if plano else (C[:, 1], len(a) - 1)
    t = int(x.max()) + 1  # justo después del último dato
    if not plano:
        incisos.append(frase("d) Estima {} en {} con la regla de Ruffini.", "y", f"x = {t}"))
        partes[f"ŷ({t})"] = _valor(a, t)

    def desarrollo() -> Iterator[Apunte]:
        yield from paso_a_paso(x, y, grado, notacion=convenio.nombre).bloques
        if not plano:
            yield from tabla_ruffini(a, t).bloques

    planteo: list[Apunte] = [frase(texto, rf"\hat y = {ecuacion}"), Datos({**xs, "y": y})]
    return ProblemaNuevo(planteo, incisos, partes, PISTAS, desarrollo(), cifras=4, distintivo=a)


def _coeficientes(C: Any, y: Any, a: list[int]) -> dict[str, Numero]:
    B = C.T @ C
    B[0, 0] -= 1
    con_n = np.linalg.solve(B, C.T @ y) if abs(np.linalg.det(B)) > 0.5 else a
    mensaje = "¿Pusiste 4 en la primera ecuación normal? Ahí va el número de puntos, que es 5."
    return {coeficiente(j): Numero(v, {mensaje: con_n[j]}) for j, v in enumerate(a)}


def _calidad(y: Any, e: Any, coeficientes: int, convenio: Convenio) -> dict[str, Numero]:
    Se, St, gl = e @ e, np.sum((y - y.mean()) ** 2), len(y) - coeficientes
    S = f"S{convenio.residual}"
    sumas = {"¿Sumaste los valores absolutos? Van los cuadrados.": abs(e).sum()}
    sumas["Esa es St, que mide contra la media. Aquí se mide contra el modelo."] = St
    divisores = {
        f"{tropiezos.GRADOS_DE_LIBERTAD} ¿Dividiste entre {d}?": np.sqrt(Se / d)
        for d in range(1, len(y) + 1)
        if d != gl
    }
    cocientes = {
        tropiezos.R_POR_R2: np.sqrt(1 - Se / St),
        tropiezos.SE_ENTRE_ST.replace("Se", S): Se / St,
        "¿Calculaste St sin restar la media?": 1 - Se / (y @ y),
    }
    return {
        S: Numero(Se, sumas),
        "s_y/x": Numero(np.sqrt(Se / gl), {tropiezos.SIN_RAIZ: Se / gl, **divisores}),
        "r²": Numero(1 - Se / St, cocientes, porcentaje=True),
    }


def _valor(a: Any, t: int) -> Numero:
    errados = {
        "¿Empezaste por a₀? Ruffini empieza por la mayor potencia.": np.polyval(a, t),
        "¿Cambiaste el signo de x? Para evaluar, va con el suyo.": np.polyval(a[::-1], -t),
    }
    return Numero(np.polyval(a[::-1], t), errados)


def ruffini(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    a, t = [con_signo(azar, tope) for tope in (9, 7, 5, 3)], azar.elegir([-3, -2, 2, 3, 4])
    texto = "Da los dos números intermedios de la última fila de la tabla, {} y {}, y el valor."
    return ProblemaNuevo(
        [frase("Evalúa {} en {} con la regla de Ruffini.", f"P(x) = {polinomio(a)}", f"x = {t}")],
        [frase(texto, "b_2", "b_1")],
        {
            "b₂": Numero(a[3] * t + a[2], {"¿Empezaste por a₀? Se baja a₃.": a[0] * t + a[1]}),
            "b₁": Numero(np.polyval(a[:0:-1], t)),
            f"P({t})": _valor(a, t),
        },
        [r"Ordena los coeficientes de mayor a menor potencia: $b_3 = a_3$ y $b_2 = a_2 + b_3 x$."],
        tabla_ruffini(a, t).bloques,
        cifras=4,
    )


def residuos(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    x, a, e = abscisas(azar), [azar.entero(1, 9), con_signo(azar, 3)], enteros(azar, -3, 3, PUNTOS)
    if not e.sum() or abs(e).max() < 2 or e.min() * e.max() >= 0:
        return None
    ajustados, S = a[0] + a[1] * x, convenio.Se
    cuadrados = {"Ese es el cuadrado de la suma: eleva primero y suma después.": e.sum() ** 2}
    cuadrados["El cuadrado de un residuo negativo también es positivo."] = e @ abs(e)
    return ProblemaNuevo(
        [
            frase("Alguien propone la recta {} para estos datos.", rf"\hat y = {polinomio(a)}"),
            Datos({"x": x, "y": ajustados + e}),
        ],
        [frase("Calcula {}, {} y {}.", r"\sum e_i", r"\sum |e_i|", rf"{S} = \sum e_i^2")],
        {
            "Σe": Numero(e.sum(), {tropiezos.SIGNO_DEL_RESIDUO: -e.sum()}),
            "Σ|e|": Numero(abs(e).sum(), {"Quita los signos antes de sumar.": abs(e.sum())}),
            f"S{convenio.residual}": Numero(e @ e, cuadrados),
        },
        [r"Evalúa la recta en cada $x$. El residuo es $e_i = y_i - \hat y_i$."],
        [
            Datos({"x": x, "y": ajustados + e, r"\hat y": ajustados, r"e = y - \hat y": e}),
            renglones(
                rf"\textstyle {nombre} &= {sumandos(v)} = {v.sum()}"
                for nombre, v in ((r"\sum e_i", e), (r"\sum |e_i|", abs(e)), (S, e**2))
            ),
            frase("Los residuos no suman cero, así que no es la recta de mínimos cuadrados."),
        ],
    )


def origen(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    x = abscisas(azar) + 1
    y = azar.entero(2, 6) * x + enteros(azar, -2, 2, PUNTOS)
    a, u = x @ y / (x @ x), x - x.mean()
    pendientes = {"Esa es la pendiente de la recta que sí tiene a₀.": u @ y / (u @ u)}
    pendientes["Σy/Σx anula la suma de los residuos, pero no minimiza sus cuadrados."] = (
        y.sum() / x.sum()
    )
    return ProblemaNuevo(
        [frase("Ajusta {}, sin término independiente.", r"\hat y = a\,x"), Datos({"x": x, "y": y})],
        [frase("Calcula {}, {} y la pendiente {}.", r"\sum x_i^2", r"\sum x_i y_i", "a")],
        {
            "Σx²": Numero(x @ x, {"Ese es el cuadrado de la suma.": x.sum() ** 2}),
            "Σxy": Numero(x @ y, {"Ese es el producto de las sumas.": x.sum() * y.sum()}),
            "a": Numero(a, pendientes),
        },
        [r"Deriva $\sum (y_i - a x_i)^2$ respecto de $a$ e iguala a cero."],
        [
            frase("Al anular la derivada queda {}.", r"a \sum x_i^2 = \sum x_i y_i"),
            renglones(
                [
                    rf"\textstyle\sum x_i^2 &= {sumandos(x * x)} = {x @ x}",
                    rf"\textstyle\sum x_i y_i &= {sumandos(x * y)} = {x @ y}",
                    rf"a &{igual(a)}",
                ]
            ),
            frase("Los residuos, {}, ya no tienen que sumar cero.", lista(np.round(y - a * x, 2))),
        ],
        cifras=4,
    )
