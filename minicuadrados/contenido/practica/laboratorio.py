"""Problemas de las lecciones 10a y 12: pesos, propagación y calibración."""

import numpy as np

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import con_signo, enteros, igual, lista, num, sumandos
from minicuadrados.contenido.practica.inferencia import Recta
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Aparte, Datos, frase, renglones
from minicuadrados.vista.pizarra.redondeo import matriz_latex


def pesos(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    x, sigma = np.arange(4), np.array([azar.elegir([0.5, 1.0]) for _ in range(4)])
    w, C = sigma**-2, np.vander(x, 2, increasing=True)
    e = enteros(azar, -1, 1, 2) * sigma[:2] ** 2 * 2
    e = np.append(e, np.linalg.solve((C.T * w)[:, 2:], -(C.T * w)[:, :2] @ e).round(9))  # CᵀWe = 0
    if not np.ptp(sigma) or not 0 < abs(e).max() <= 2 or (2 * e % 1).any():
        return None
    a = [azar.entero(1, 12), con_signo(azar, 5)]
    y = C @ a + e
    errados = {
        "Ese es el ajuste sin pesos.": ajustar(x, y).coeficientes,
        "Usaste pesos 1/σ; son 1/σ².": ajustar(x, y, pesos=1 / sigma).coeficientes,
    }
    partes = {
        nombre: Numero(a[j], {mensaje: otros[j] for mensaje, otros in errados.items()})
        for j, nombre in enumerate(("a₀", "a₁"))
    }
    partes["χ²"] = Numero(w @ e**2, {"Falta dividir cada residuo entre su σ.": e @ e})
    B, z = C.T * w @ C, C.T * w @ y
    return ProblemaNuevo(
        [
            frase(
                "Ajusta {} a estos datos, cada uno con su {}.", r"\hat y = a_0 + a_1 x", r"\sigma"
            ),
            Datos({"x": x, r"\sigma": sigma, "y": y}),
        ],
        [frase("Plantea las ecuaciones normales con pesos, resuélvelas y calcula {}.", r"\chi^2")],
        partes,
        [
            r"Los pesos son $w_i = 1/\sigma_i^2$, y entran en todas las sumas.",
            r"En lugar del número de puntos va $\sum w_i$.",
        ],
        [
            frase("Los pesos son {}.", rf"w = 1/\sigma^2 = {lista(w)}"),
            Datos({"w": w, "w x": w * x, "w x^2": w * x**2, "w y": w * y, "w x y": w * x * y}),
            frase("Las sumas de esas filas forman las ecuaciones normales:"),
            Aparte(rf"{matriz_latex(B)} a = {matriz_latex(z)}, \qquad a = {lista(a)}"),
            frase("Los residuos son {}.", f"e = {lista(e)}"),
            Aparte(rf"\chi^2 = \sum w_i e_i^2 = {sumandos(w * e**2)} {igual(w @ e**2)}"),
        ],
    )


def propagacion(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    formula, i, j = azar.elegir(
        [(r"u\,v", 1, 1), ("u/v", 1, -1), (r"u\,v^2", 1, 2), ("u/v^2", 1, -2), (r"u^2/v", 2, -1)]
    )
    valores = np.array([azar.entero(4, 30), azar.elegir([2, 4, 5, 10])], dtype=float)
    relativos = enteros(azar, 1, 5, 2) / 100
    q, aportes = valores[0] ** i * valores[1] ** j, abs(relativos * [i, j])
    total, errores = np.hypot(*aportes), valores * relativos
    medidas = (
        rf"{n} = {num(v)} \pm {num(e)}" for n, v, e in zip("uv", valores, errores, strict=True)
    )
    errados = {
        "Sumaste los aportes; si son independientes, se suman sus cuadrados.": q * aportes.sum(),
        "Ese es el error relativo: falta multiplicarlo por q.": total,
        "El exponente multiplica el error relativo.": q * np.hypot(*relativos),
        "En un producto o un cociente se combinan los errores relativos.": np.hypot(*errores),
    }
    return ProblemaNuevo(
        [frase("Dos mediciones independientes dan {} y {}.", *medidas)],
        [frase("Calcula {} y su error estándar, sin redondearlo todavía.", f"q = {formula}")],
        {"q": Numero(q), "error de q": Numero(q * total, errados)},
        ["Multiplica cada error relativo por su exponente, y suma los cuadrados."],
        [
            frase("Los errores relativos son {} y {}.", *map(num, relativos)),
            renglones(
                [
                    f"q &{igual(q)}",
                    rf"\sigma_q/q &= \sqrt{{({i} \cdot {num(relativos[0])})^2 + "
                    rf"({abs(j)} \cdot {num(relativos[1])})^2}} {igual(total)}",
                    rf"\sigma_q &{igual(q * total)}",
                ]
            ),
        ],
    )


def calibracion(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    r = Recta(azar, convenio, pendiente=azar.elegir([4, 5, 8, 10, 20]))
    (a0, a1), replicas = r.a, azar.entero(1, 4)
    lectura = a0 + azar.entero(a1 * int(r.x[0]) + 1, a1 * int(r.x[-1]) - 1)
    x0 = (lectura - a0) / a1
    h = 1 / 5 + (x0 - r.media) ** 2 / r.Sxx
    error = r.s / a1 * np.sqrt(1 / replicas + h)
    errados = {
        "Falta el error de la lectura misma, bajo la raíz.": r.s / a1 * np.sqrt(h),
        "La lectura es una media: su término es 1 entre las réplicas.": r.s / a1 * np.sqrt(1 + h),
        "Falta dividir entre la pendiente, para pasar a unidades de x.": error * a1,
    }
    origen = "una sola lectura" if replicas == 1 else f"media de {replicas} lecturas"
    texto = f"Una muestra da {{}} ({origen}). Calcula su {{}} y el error estándar de este."
    return ProblemaNuevo(
        r.planteo,
        [frase(texto, f"y = {lectura}", "x")],
        {
            "x": Numero(x0, {"La lectura es y: despeja x de la recta.": a0 + a1 * lectura}),
            "error de x": r.proporcional(error, errados),
        },
        [
            r"Con $R$ lecturas, el error es $\frac{s_{y/x}}{|a_1|}\sqrt{\frac{1}{R} + \frac{1}{5} "
            r"+ \frac{(x - \bar x)^2}{\sum (x_i - \bar x)^2}}$."
        ],
        [
            renglones(
                [
                    *r.lineas,
                    rf"x &= ({lectura} - {a0})/{a1} {igual(x0)}",
                    rf"\sigma_x &= \frac{{s_{{y/x}}}}{{{a1}}} \sqrt{{\frac{{1}}{{{replicas}}} + "
                    rf"\frac{{1}}{{5}} + \frac{{{num(x0 - r.media)}^2}}{{{r.Sxx}}}}} "
                    f"{igual(error)}",
                ]
            )
        ],
    )
