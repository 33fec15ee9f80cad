"""Deslizadores con varios predictores: el plano, la colinealidad y ridge."""

from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.entradas import Reales, matriz, pareja
from minicuadrados.ajuste.resumen import R2, SYX
from minicuadrados.ajuste.rotulos import etiquetas
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.formato.bloques import Ajeno, Frase
from minicuadrados.formato.formulas import Simbolo
from minicuadrados.formato.numeros import Valor
from minicuadrados.vista import estilo
from minicuadrados.vista.deslizadores.deslizador import Deslizador, control
from minicuadrados.vista.deslizadores.pie import Pie, fila, igual
from minicuadrados.vista.estilo import GRIS, NEGRO, ROJO, puntos, rotular
from minicuadrados.vista.graficas import giro_de_frente, graficar_plano

CORRELACIONES = (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995)
LAMBDA = Simbolo("lambda", "λ", r"\lambda")
KAPPA = Simbolo("kappa(Z^T Z + lambda I)", "κ(ZᵀZ + λI)", r"\kappa(Z^T Z + \lambda I)")
LAMBDAS = (0, *(float(f"{m}e{p}") for p in range(-5, 1) for m in (1, 2, 5)), 10)


def explorar_plano(X: ArrayLike, y: ArrayLike) -> Deslizador:
    """Gira el plano de dos predictores: visto de canto, los residuos quedan a la vista."""
    ajuste = ajustar(X, y)

    def fondo(figura: Figure) -> None:
        figura.set_layout_engine("none")
        # Sin perspectiva, para que el plano de canto sea una recta. Al girar se repinta todo.
        ax = figura.add_axes(
            (0.15, -0.04, 0.8, 1.17), projection="3d", proj_type="ortho", animated=True
        )
        graficar_plano(ajuste, ax)

    def cuadro(figura: Figure, giro: int, elevacion: int) -> Pie:
        figura.axes[0].view_init(elevacion, giro)  # type: ignore[attr-defined]
        return [fila(igual(R2, ajuste.r2, decimales=4), igual(SYX, ajuste.syx)), ajuste.expresion]

    giro = control("Giro (°)", range(-180, 181, 5), giro_de_frente(ajuste))
    elevacion = control("Elevación (°)", range(0, 41, 5), 20)
    return Deslizador(fondo, cuadro, giro, elevacion, alto=440)


def explorar_correlacion() -> Deslizador:
    """Datos simulados: cuanto más se parecen x₁ y x₂, más bailan sus coeficientes.

    El modelo es y = 2·x₁ + 3·x₂ + ruido normal con σ = 1, en 30 puntos, repetido 200 veces.
    """
    azar = np.random.default_rng(6)
    # Dos columnas de media 0, varianza 1 y correlación 0: al mezclarlas, la correlación es exacta.
    u, v = np.sqrt(30) * np.linalg.qr(_estandarizar(azar.normal(size=(30, 2))))[0].T
    ruido = azar.normal(size=(30, 200))

    def fondo(figura: Figure) -> None:
        datos, estimados = figura.subplots(1, 2)
        datos.set(xlim=(-3, 3), ylim=(-3, 3))
        estimados.set(xlim=(-4, 8), ylim=(-3, 9))
        datos.set_title("Los predictores (simulados)", fontsize=estilo.LETRA)
        estimados.set_title("Los coeficientes, en 200 repeticiones", fontsize=estilo.LETRA)
        rotular(datos, "x₁", "x₂")
        rotular(estimados, "a₁ estimado", "a₂ estimado")
        estimados.axvline(2, color=GRIS, linestyle="--", linewidth=1.2)
        estimados.axhline(3, color=GRIS, linestyle="--", linewidth=1.2)
        estimados.text(7.9, 3.2, "a₂ verdadero", ha="right", fontsize=estilo.LETRA_MENOR)
        estimados.text(2.2, 8.1, "a₁ verdadero", fontsize=estilo.LETRA_MENOR)

    def cuadro(figura: Figure, r: float) -> Pie:
        datos, estimados = figura.axes
        X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])
        a1, a2 = np.linalg.lstsq(X, X @ [[2], [3]] + ruido)[0]  # Los 200 ajustes a la vez.
        puntos(datos, *X.T)
        puntos(estimados, a1, a2, color=ROJO, alpha=0.6, markeredgewidth=0)
        extremos = [Valor(f(a), decimales=2) for a in (a1, a1 + a2) for f in (min, max)]
        return [
            fila(f"Correlación {Valor(r)}", f"VIF = {Valor(1 / (1 - r**2), decimales=1)}"),
            "Entre repeticiones, a₁ va de {} a {}; la suma a₁ + a₂, de {} a {}.".format(*extremos),
        ]

    return Deslizador(fondo, cuadro, control("Correlación", CORRELACIONES, 0.9))


def explorar_ridge(X: ArrayLike, y: ArrayLike) -> Deslizador:
    """Resuelve (ZᵀZ + λI)·b = Zᵀw: al crecer λ los coeficientes se calman y r² baja.

    Z y w son X e y centradas y con columnas de longitud 1: ZᵀZ es la matriz de correlaciones.
    """
    Z, w = pareja(X, y)
    Z = matriz(Z, "X")
    nombres = etiquetas(X, Z.shape[1])
    for nombre, columna in zip([*nombres, "y"], [*Z.T, w], strict=True):
        if np.ptp(columna) == 0:
            raise ErrorDeDatos(f"«{nombre}» es constante. Usa solo columnas que varíen.")
    Z, w = _estandarizar(Z), _estandarizar(w)
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)  # Resuelve para todo λ sin formar ZᵀZ.
    lambdas = LAMBDAS if s[-1] > 1e-8 * s[0] else LAMBDAS[1:]  # Con λ = 0 podría no ser única.
    b = {lam: Vt.T @ (s / (s**2 + lam) * (U.T @ w)) for lam in lambdas}
    r2 = {lam: 1 - np.sum((w - Z @ b[lam]) ** 2) for lam in lambdas}

    def fondo(figura: Figure) -> None:
        traza, bondad = figura.subplots(1, 2, width_ratios=[5, 3], sharex=True)
        traza.set_xscale("symlog", linthresh=LAMBDAS[1], linscale=0.6)
        traza.axhline(0, color=GRIS, linewidth=1)
        lineas = traza.plot(lambdas, list(b.values()), linewidth=2.2)
        trazos = cycle(["-", "--", "-.", ":"])
        for linea, color, trazo in zip(lineas, cycle(estilo.COLORES), trazos):
            linea.set(color=color, linestyle=trazo)
        bondad.plot(lambdas, list(r2.values()), color=NEGRO, linewidth=2.2)
        bondad.set(xlim=(-5e-6, 16), ylim=(0, 1.06), xticks=[0, 1e-3, 0.1, 10])
        bondad.minorticks_off()
        bondad.xaxis.set_major_formatter("{x:g}")
        rotular(traza, "λ", "Coeficiente estandarizado")
        rotular(bondad, "λ", "r²")
        rotulos = [estilo.rotulo(nombre, 18) for nombre in nombres[:12]]
        figura.legend(lineas[:12], rotulos, loc="outside left upper", **estilo.LEYENDA)

    def cuadro(figura: Figure, lam: float) -> Pie:
        traza, bondad = figura.axes
        estilo.cursor(traza, lam, *b[lam])
        estilo.cursor(bondad, lam, r2[lam])
        kappa = (s[0] ** 2 + lam) / (s[-1] ** 2 + lam)
        pares = zip(nombres, b[lam], strict=True)
        return [
            fila(igual(LAMBDA, lam), igual(R2, r2[lam], decimales=4), igual(KAPPA, kappa)),
            fila(*(Frase(Ajeno(n), ": ", Valor(v, decimales=3)) for n, v in pares), entre=",  "),
        ]

    return Deslizador(fondo, cuadro, control("λ", lambdas, 0))


def _estandarizar(columnas: Reales) -> Reales:
    centradas = columnas - columnas.mean(axis=0)
    return centradas / np.linalg.norm(centradas, axis=0)
