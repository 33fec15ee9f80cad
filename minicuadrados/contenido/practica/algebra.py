"""Problemas de las lecciones 5b, 7 y 8: proyecciones, Gauss-Seidel, condición y QR."""

from typing import Any

import numpy as np

from minicuadrados.aula.azar import Azar
from minicuadrados.aula.preguntas import Numero
from minicuadrados.aula.problemas import ProblemaNuevo
from minicuadrados.contenido.practica.comun import con_signo, enteros, igual, lista, num, sumandos
from minicuadrados.vista.pizarra.convenio import Convenio
from minicuadrados.vista.pizarra.hoja import Aparte, frase, renglones
from minicuadrados.vista.pizarra.redondeo import matriz_latex

T = r"^\mathsf{T}"
DE_LARGO_ENTERO = [(1, 2, 2), (2, 3, 6), (1, 4, 8), (4, 4, 7), (2, 6, 9), (2, 4, 4)]


def _de_largo_entero(azar: Azar) -> Any:
    return np.roll(azar.elegir(DE_LARGO_ENTERO), azar.entero(0, 2)) * [
        azar.elegir([-1, 1]) for _ in range(3)
    ]


def proyeccion(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    c, y = enteros(azar, 1, 3, 3), enteros(azar, -4, 9, 3)
    a = c @ y / (c @ c)
    e = y - a * c
    if 2 * a % 1 or not a or not e.any():
        return None
    divisores = {"Se divide entre cᵀc, sin raíz.": c @ y / np.sqrt(c @ c)}
    divisores["Proyectaste c sobre y; es al revés."] = c @ y / (y @ y)
    return ProblemaNuevo(
        [frase("Proyecta {} sobre la recta que genera {}.", f"y = {lista(y)}", f"c = {lista(c)}")],
        [frase("Da el coeficiente de {}, {} y {}.", r"\hat y = a\,c", r"\|\hat y\|^2", r"\|e\|^2")],
        {
            "a": Numero(a, divisores),
            "‖ŷ‖²": Numero(
                a**2 * (c @ c), {"Esa es la longitud; falta el cuadrado.": abs(a) * np.sqrt(c @ c)}
            ),
            "‖e‖²": Numero(e @ e, {"Esa es la longitud; falta el cuadrado.": np.sqrt(e @ e)}),
        },
        [rf"El residuo $e = y - a\,c$ tiene que ser perpendicular a $c$: $c{T} e = 0$."],
        [
            renglones(
                [
                    rf"a &= \frac{{c{T} y}}{{c{T} c}} = \frac{{{c @ y}}}{{{c @ c}}} {igual(a)}",
                    rf"\hat y &= {lista(a * c)}, \quad \|\hat y\|^2 {igual(a**2 * (c @ c))}",
                    rf"e &= {lista(e)}, \quad \|e\|^2 {igual(e @ e)}",
                ]
            ),
            frase("Por Pitágoras, los dos cuadrados suman {}.", rf"\|y\|^2 = {y @ y}"),
        ],
    )


def gauss_seidel(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    p, r, q = azar.elegir([2, 4, 5]), azar.elegir([4, 5, 8, 10]), con_signo(azar, 3)
    solucion = [con_signo(azar, 6), con_signo(azar, 6)]
    B = np.array([[p, q], [q, r]])
    z = B @ solucion
    if q * q >= p * r or not z.all():
        return None
    a, partes, lineas = [0.0, 0.0], {}, []
    for barrido in (1, 2):
        antes = list(a)
        for i, nombre in enumerate(("a₀", "a₁")):
            a[i] = (z[i] - q * a[1 - i]) / B[i, i]
            errados = {
                "¿Usaste el a₀ del barrido anterior? Gauss-Seidel usa cada valor nuevo en cuanto "
                "lo tiene.": (z[i] - q * antes[1 - i]) / B[i, i],
                "Al pasar al otro lado, el otro término cambia de signo.": (z[i] + q * a[1 - i])
                / B[i, i],
            }
            partes[f"{nombre} del barrido {barrido}"] = Numero(a[i], errados)
            cuenta = rf"\frac{{{z[i]} - {num(q)} \cdot {num(a[1 - i])}}}{{{B[i, i]}}}"
            lineas.append(rf"a_{i}^{{({barrido})}} &= {cuenta} {igual(a[i])}")
    return ProblemaNuevo(
        [
            frase("Unas ecuaciones normales son {}, con", r"B\,a = z"),
            Aparte(rf"B = {matriz_latex(B)}, \qquad z = {matriz_latex(z)}"),
        ],
        [frase("Da dos barridos de Gauss-Seidel desde {}.", "a = (0, 0)")],
        partes,
        ["Despeja $a_0$ de la primera ecuación y $a_1$ de la segunda, con el valor más reciente."],
        [renglones(lineas), frase("Los barridos se acercan a la solución, {}.", lista(solucion))],
    )


def condicion(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    menor, q = azar.entero(1, 9), azar.entero(10, 200)
    p, mayor = q + menor, 2 * q + menor
    kappa = mayor / menor
    return ProblemaNuevo(
        [frase("Un ajuste tiene"), Aparte(rf"B = C{T} C = {matriz_latex([[p, q], [q, p]])}")],
        [frase("Con los valores propios de {}, calcula {} y {}.", "B", r"\kappa(B)", r"\kappa(C)")],
        {
            "κ(B)": Numero(kappa, {"Ese es el determinante: el producto.": mayor * menor}),
            "κ(C)": Numero(
                np.sqrt(kappa),
                {"κ(B) = κ(C)²: aquí va la raíz.": kappa**2, "Falta la raíz: κ(B) = κ(C)².": kappa},
            ),
        },
        ["Multiplica $B$ por $(1, 1)$ y por $(1, -1)$: cada uno solo se estira."],
        [
            frase("{} estira {} por {} y {} por {}.", "B", "(1, 1)", mayor, "(1, -1)", menor),
            renglones(
                [
                    rf"\kappa(B) &= {mayor}/{menor} {igual(kappa)}",
                    rf"\kappa(C) &= \sqrt{{\kappa(B)}} {igual(np.sqrt(kappa))}",
                ]
            ),
        ],
    )


def qr(azar: Azar, convenio: Convenio) -> ProblemaNuevo:
    base = np.roll([[1, 2, 2], [2, 1, -2], [2, -2, 1]], enteros(azar, 0, 2, 2), (0, 1))
    u, v, w = base  # perpendiculares y de largo 3
    i, j, k = azar.entero(1, 2), con_signo(azar, 2), azar.entero(1, 2)
    C, a = np.column_stack([i * u, j * u + k * v]), [con_signo(azar, 3), con_signo(azar, 3)]
    y = C @ a + con_signo(azar, 1) * w
    R = 3 * np.array([[i, j], [0, k]])
    return ProblemaNuevo(
        [
            frase("Factoriza {} por Gram-Schmidt, con la diagonal de {} positiva.", "C = QR", "R"),
            Aparte(rf"C = {matriz_latex(C)}, \qquad y = {matriz_latex(y)}"),
        ],
        [frase("Da las tres entradas de {} y resuelve {}.", "R", rf"R\,a = Q{T} y")],
        {
            "R₀₀": Numero(R[0, 0], {"Falta la raíz: es la longitud de c₀.": R[0, 0] ** 2}),
            "R₀₁": Numero(R[0, 1], {"Multiplica por q₀, que es unitario, y no por c₀.": 9 * i * j}),
            "R₁₁": Numero(
                R[1, 1], {"Antes de medir c₁, quítale su proyección.": 3 * np.hypot(j, k)}
            ),
            "a₀": Numero(a[0], {"Esa es una entrada de Qᵀy: falta resolver.": (R @ a)[0]}),
            "a₁": Numero(a[1], {"Esa es una entrada de Qᵀy: falta resolver.": (R @ a)[1]}),
        },
        [
            rf"$R_{{00}} = \|c_0\|$, $q_0 = c_0/R_{{00}}$ y $R_{{01}} = q_0{T} c_1$.",
            r"Lo que queda de $c_1$ es $c_1 - R_{01}\,q_0$; su longitud es $R_{11}$.",
        ],
        [
            renglones(
                [
                    rf"R_{{00}} &= \|c_0\| = {R[0, 0]}, \quad q_0 = {lista(u)}/3",
                    rf"R_{{01}} &= q_0{T} c_1 = {R[0, 1]}",
                    rf"c_1 - R_{{01}}\,q_0 &= {lista(k * v)}",
                    rf"R_{{11}} &= {R[1, 1]}, \quad q_1 = {lista(v)}/3",
                ]
            ),
            frase("Con {}, sustituimos hacia atrás:", rf"Q{T} y = {lista(R @ a)}"),
            Aparte(rf"{matriz_latex(R)} a = {matriz_latex(R @ a)}, \qquad a = {lista(a)}"),
        ],
    )


def householder(azar: Azar, convenio: Convenio) -> ProblemaNuevo | None:
    u, w = _de_largo_entero(azar), enteros(azar, -5, 5, 3)
    salto = np.sign(u[0]) * round(float(np.linalg.norm(u)))
    v = u + [salto, 0, 0]
    factor = 2 * (v @ w) / (v @ v)
    if not factor or 2 * factor % 1:
        return None
    reflejo, a_medias = w - factor * v, w - factor / 2 * v
    partes = {
        "v₀": Numero(v[0], {"Suma ‖u‖ con el signo de u₀, para no cancelar.": u[0] - salto}),
        "(Hu)₀": Numero(-salto, {"La reflexión lleva u al lado opuesto de u₀.": salto}),
    }
    for i, nombre in enumerate(("(Hw)₀", "(Hw)₁", "(Hw)₂")):
        partes[nombre] = Numero(reflejo[i], {"¿Falta el 2? Sin él, solo proyectas.": a_medias[i]})
    texto = "La reflexión {} anula todo lo que hay bajo la primera entrada de {}."
    return ProblemaNuevo(
        [frase(texto, rf"H = I - 2\,v v{T}/(v{T} v)", f"u = {lista(u)}")],
        [
            frase("a) Toma {} y da {}.", r"v = u + \text{signo}(u_0)\,\|u\|\,(1, 0, 0)", "v_0"),
            frase(
                "b) Da la primera entrada de {}, y las tres de {} si {}.",
                "Hu",
                "Hw",
                f"w = {lista(w)}",
            ),
        ],
        partes,
        [rf"No formes $H$: $Hw = w - \frac{{2\,v{T} w}}{{v{T} v}}\,v$."],
        [
            renglones(
                [
                    rf"\|u\| &= \sqrt{{{sumandos(u * u)}}} = {abs(salto)}, \quad v = {lista(v)}",
                    rf"Hu &= u - v = {lista(u - v)}",
                    rf"\frac{{2\,v{T} w}}{{v{T} v}} &= "
                    rf"\frac{{2 \cdot {num(v @ w)}}}{{{v @ v}}} {igual(factor)}",
                    rf"Hw &= w - {num(factor)}\,v = {lista(reflejo)}",
                ]
            )
        ],
    )
