"""`ajustar_modelo`: los mismos tres pasos de `ajustar`, con un modelo no lineal."""

from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales
from minicuadrados.ajuste.limites import revisar_rangos
from minicuadrados.ajuste.muestra import Muestra, revisar
from minicuadrados.ajuste.no_lineal.curva import ModeloConNombre, ModeloPropio
from minicuadrados.ajuste.no_lineal.linealizar import LINEALIZABLES, AjusteLinealizable, exigir
from minicuadrados.ajuste.no_lineal.minimizar import minimizar
from minicuadrados.ajuste.no_lineal.modelos import MODELOS, Familia, reconocer
from minicuadrados.ajuste.no_lineal.problema import (
    FuncionModelo,
    Problema,
    exigir_puntos,
    revisar_inicio,
)
from minicuadrados.ajuste.no_lineal.valles import desde_un_inicio, el_mas_hondo
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.errores import ErrorDeDatos, NoConverge


def ajustar_modelo(
    x: Any, y: Any, modelo: str | FuncionModelo, inicial: Any = None, *, sigma: Any = None
) -> Ajuste:
    """Ajusta un modelo no lineal y da un `Ajuste`, con sus errores, intervalos y residuos.

    `modelo` es tu función f(x, p), con sus valores en `inicial`, o uno de estos nombres, que buscan
    solos por dónde empezar: exponencial, enfriamiento, potencia, saturacion, logaritmico,
    logistico, gaussiana y sinusoide. `sigma` son las barras de error de y.

    >>> ajustar_modelo([1, 2, 3], [3, 12, 27], "potencia").ecuacion()
    'y = 3*x^(2)'
    """
    muestra = revisar(x, y, sigma=sigma)
    revisar_rangos(muestra.minimos, muestra.maximos)
    with np.errstate(all="ignore"):  # Un paso de prueba puede desbordarse; se descarta y ya.
        if callable(modelo):
            minimo, mudado = desde_un_inicio(*plantear(modelo, muestra, inicial))
            return Ajuste(ModeloPropio(muestra, modelo, minimo, mudado))
        nombre = reconocer(modelo)
        _revisar_x(muestra, nombre)
        curva = _con_nombre(muestra, MODELOS[nombre], inicial)
    if nombre == "saturacion" and muestra.minimos[0] <= -curva.p[1] <= muestra.maximos[0]:
        raise NoConverge("La curva tiene una asíntota vertical entre los datos: usa otro modelo.")
    return AjusteLinealizable(curva, nombre) if nombre in LINEALIZABLES else Ajuste(curva)


def plantear(f: FuncionModelo, muestra: Muestra, inicial: Any) -> tuple[Problema, Reales]:
    """El problema de ajustar una función del usuario, y sus valores iniciales, ya revisados."""
    if inicial is None:
        raise ErrorDeDatos(
            "Tu función necesita valores iniciales, uno por parámetro, como inicial=[1, 0.5]."
        )
    x = muestra.X if len(muestra.nombres_x) > 1 else muestra.X[:, 0]
    p = revisar_inicio(f, x, inicial)
    return Problema(f, x, muestra.y, muestra.raiz_de_pesos), p


def _revisar_x(muestra: Muestra, nombre: str) -> None:
    x, parametros = muestra.X[:, 0], len(MODELOS[nombre].parametros)
    if len(muestra.nombres_x) > 1 or muestra.niveles:
        raise ErrorDeDatos(f"El modelo «{nombre}» lleva una sola x numérica. Elige una columna.")
    if muestra.minimos[0] == muestra.maximos[0]:
        raise ErrorDeDatos(f"Todas las x valen {x[0]:g}: hacen falta {parametros} distintas.")
    exigir_puntos(len(x), parametros)
    if nombre == "potencia":
        exigir(x >= 0, x, "x", "el modelo de potencia no admite valores negativos. Quítalo.")
    if nombre == "logaritmico":
        exigir(x > 0, x, "x", "solo los números positivos tienen logaritmo. Quita ese dato.")


def _con_nombre(muestra: Muestra, familia: Familia, inicial: Any) -> ModeloConNombre:
    x, y, raiz = muestra.X[:, 0], muestra.y, muestra.raiz_de_pesos
    x0 = float(x[np.where(x != 0, abs(y), -1).argmax()])
    local = familia.local(x, x0)
    problema = Problema(familia.f, local, y, raiz)
    if inicial is None:
        w = np.ones(len(y)) if raiz is None else (raiz / raiz.max()) ** 2
        minimo, mudado = el_mas_hondo(problema, familia.empezar(local, y, w)), False
    else:
        minimo, mudado = desde_un_inicio(problema, _inicio_dado(familia, x, x0, inicial))
    if (familia.preferir(minimo.p) != minimo.p).any():
        minimo = minimizar(problema, np.array(familia.preferir(minimo.p)))
    return ModeloConNombre(muestra, familia, x0, minimo, mudado)


def _inicio_dado(familia: Familia, x: Reales, x0: float, inicial: Any) -> Reales:
    if np.size(inicial) != len(familia.parametros):
        raise ErrorDeDatos(
            f"inicial lleva un valor por parámetro: {', '.join(familia.parametros)}."
        )
    cero = 1.0 if familia.local is np.divide else 0.0  # El origen de x, visto desde x₀.
    p = revisar_inicio(familia.f, x, inicial)
    return np.array(familia.devolver(p, float(familia.local(np.array(cero), x0))))
