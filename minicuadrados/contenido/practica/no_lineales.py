"""Problemas de la lección 10: modelos linealizados y un paso de Gauss-Newton."""

from typing import Any

import numpy as np

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.no_lineal.linealizar import linealizar
from minicuadrados.ajuste.no_lineal.modelos import MODELOS
from minicuadrados.ajuste.no_lineal.problema import jacobiana
from minicuadrados.aula import tropiezos
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import con_signo, enteros, lista
from minicuadrados.vista.pizarra import paso_a_paso
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Datos, frase
from minicuadrados.vista.pizarra.linealizado import CAMBIOS

ABSCISAS = {"exponencial": [0, 1, 2, 3], "potencia": [1, 2, 4, 8], "saturacion": [1, 2, 5, 10]}


def _sortear(modelo: str, azar: Azar) -> tuple[Any, Any, list[float]]:
    """Cuatro puntos, con un decimal, a menos del 6 % de una curva de parámetros redondos."""
    b = {
        "exponencial": con_signo(azar, 3) * 0.25,
        "potencia": azar.elegir([-0.5, 0.5, 1.5]),
        "saturacion": azar.entero(1, 5),
    }[modelo]
    x, p = np.array(ABSCISAS[modelo], dtype=float), [azar.entero(5, 20), b]
    # Redondear dos veces evita que el último bit de `exp` decida un empate.
    y = (MODELOS[modelo].f(x, p) * (1 + enteros(azar, -6, 6, 4) / 100)).round(6).round(1)
    return x, y, p


def _ecuacion(modelo: str) -> str:
    return f"y = {MODELOS[modelo].formula.escribir('latex')}"


def recta(modelo: str, azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    x, y, _ = _sortear(modelo, azar)
    curva, x0 = linealizar(modelo, x, y), 4 if modelo == "exponencial" else 6
    a0, a1 = ajustar(*CAMBIOS[modelo].aplicar(x, y)).coeficientes
    if modelo == "saturacion":
        de_a = {"Ese es a₀ = 1/a: falta invertirlo.": a0}
        de_b = {"Esa es la pendiente, b/a: falta multiplicarla por a.": a1}
    else:
        de_a = {tropiezos.LOGARITMO: a0, "Mezclaste bases: ln se deshace con e.": 10**a0}
        de_a["Mezclaste bases: log₁₀ se deshace con 10."] = np.exp(a0 / np.log(10))
        de_b = {"b es la pendiente misma: no lleva exponencial.": np.exp(a1)}
        de_b["¿Mezclaste ln con log₁₀? Usa el natural."] = a1 / np.log(10)
    de_b["Esa es la pendiente de los datos sin transformar."] = ajustar(x, y).coeficientes[1]
    return ProblemaNuevo(
        [
            frase("Ajusta {} a estos datos, linealizando.", _ecuacion(modelo)),
            Datos({"x": x, "y": y}),
        ],
        [
            frase("a) Cambia de variables, con cinco cifras al menos, y ajusta la recta."),
            frase("b) Recupera {} y {}, y estima {} en {}.", "a", "b", "y", f"x = {x0}"),
        ],
        {"a": Numero(curva.a, de_a), "b": Numero(curva.b, de_b), f"ŷ({x0})": Numero(curva(x0))},
        [
            f"{CAMBIOS[modelo].accion}: ${CAMBIOS[modelo].recta}$.",
            f"La recta tiene $a_0 \\approx {a0:.4g}$. Falta deshacer el cambio.",
        ],
        [
            *paso_a_paso(x, y, modelo=modelo, notacion=convenio.nombre).bloques,
            frase("En {}, el modelo da {}.", f"x = {x0}", rf"\hat y \approx {curva(x0):.5g}"),
        ],
    )


def gauss_newton(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    modelo = azar.elegir(list(ABSCISAS))
    x, y, (a, b) = _sortear(modelo, azar)
    x, y, f = x[:3], y[:3], MODELOS[modelo].f
    p = np.array([a + con_signo(azar, 2), b + con_signo(azar, 1) * (0.25 if b % 1 else 1)])
    if not p[1] or (modelo == "saturacion" and p[1] < 1):
        return None
    J, e = jacobiana(lambda q: f(x, q), p)[0], y - f(x, p)
    paso = ajustar(J, e, intercepto=False).coeficientes
    if (abs(paso) < 0.1 * abs(p) * [0.5, 1]).any() or (abs(p + paso) < 0.1).any():
        return None  # en un número tan pequeño, las cifras pedidas serían de redondeo
    partes = {}
    for j, letra in enumerate("ab"):
        errados = {tropiezos.SIGNO_DEL_RESIDUO: -paso[j]}
        errados["Eso es Jᵀe: falta resolver el sistema con JᵀJ."] = (J.T @ e)[j]
        partes[f"Δ{letra}"] = Numero(paso[j], errados)
    for j, letra in enumerate("ab"):
        errados = {"El paso se suma, no se resta.": p[j] - paso[j]}
        partes[f"{letra} nueva"] = Numero(p[j] + paso[j], errados)
    texto = "Da un paso entero de Gauss-Newton desde {}: calcula {}, {}, {} y los valores nuevos."
    return ProblemaNuevo(
        [frase("Se quiere ajustar {} a estos datos.", _ecuacion(modelo)), Datos({"x": x, "y": y})],
        [frase(texto, f"(a, b) = {lista(p)}", "J", r"J^\mathsf{T} J", r"\Delta")],
        partes,
        [
            r"Cada fila de $J$ lleva $\partial f/\partial a$ y $\partial f/\partial b$ en su $x$.",
            r"Resuelve $J^\mathsf{T} J\,\Delta = J^\mathsf{T} e$, con seis cifras al menos.",
        ],
        paso_a_paso(
            x, y, modelo=modelo, inicial=p, iteraciones=1, notacion=convenio.nombre
        ).bloques,
    )
